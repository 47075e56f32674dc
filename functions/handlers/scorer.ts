import { Metrics } from "@aws-lambda-powertools/metrics";
import { modelLoader } from "../../lexicon-jobs/cloud/model-loader.ts";
import { createApi } from "../api/create-api.ts";
import { setting, shippedModelPath } from "../aws/environment.ts";
import { logger, withoutText } from "../aws/log.ts";
import { METRIC_NAMESPACE, MODEL_LOAD_FAILURES } from "../aws/metric-names.ts";
import { S3Bucket } from "../aws/s3-bucket.ts";
import { followServingModel } from "../aws/serving-model.ts";

const bucket = new S3Bucket(setting("BUCKET"));
const metrics = new Metrics({ namespace: METRIC_NAMESPACE, serviceName: setting("AWS_LAMBDA_FUNCTION_NAME") });

const currentModel = followServingModel(bucket, modelLoader(bucket, shippedModelPath), (error) => {
  logger.error("The serving model did not load", withoutText(error));
  metrics.addMetric(MODEL_LOAD_FAILURES, "Count", 1).publishStoredMetrics();
});
await currentModel();

export const handler = createApi(currentModel, (error) => logger.error("A request failed", withoutText(error)));
