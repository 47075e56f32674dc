import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { RemovalPolicy, Validations } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import {
  Architecture,
  Code,
  type FunctionOptions,
  Function as Lambda,
  LayerVersion,
  Runtime,
} from "aws-cdk-lib/aws-lambda";
import { LogGroup } from "aws-cdk-lib/aws-logs";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import { FOLDERS } from "../lexicon-jobs/cloud/folders.ts";
import { SHIPPED_ID_VARIABLE } from "../lexicon-jobs/cloud/inputs.ts";
import { packageFile } from "../lexicon-jobs/local/package-file.ts";
import { readModel } from "../shared/model/format/model-header.ts";
import type { Settings } from "./settings.ts";

type Folder = keyof typeof FOLDERS;

/** The folders that a function may touch. */
export interface Access {
  readonly read: readonly Folder[];
  readonly write?: readonly Folder[];
  readonly remove?: readonly Folder[];
}

export interface HandlerProps extends FunctionOptions {
  /** A file of functions/handlers. */
  readonly bundle: string;
  readonly bucket: IBucket;
  readonly access: Access;
  readonly shippedModel?: ShippedModel;
  readonly settings: Settings;
}

/** The shipped models, as a layer, so that the stack answers before anything is in its bucket. */
export class ShippedModel extends LayerVersion {
  readonly path: string;
  readonly modelId: string;

  constructor(scope: Construct, id: string) {
    const file = packageFile("#models/english.model");
    super(scope, id, { code: Code.fromAsset(dirname(file), { exclude: ["*", "!*.model"] }) });
    this.path = `/opt/${basename(file)}`;
    this.modelId = readModel(readFileSync(file), file).id;
  }
}

export function logGroupFor(scope: Construct, { logRetentionDays }: Settings, logGroupName?: string): LogGroup {
  return new LogGroup(scope, "Logs", {
    logGroupName,
    retention: logRetentionDays,
    removalPolicy: RemovalPolicy.DESTROY,
  });
}

/** A function with its own log group, and a role that reaches only its folders. */
export class Handler extends Construct {
  readonly lambda: Lambda;

  constructor(
    scope: Construct,
    id: string,
    { bundle, bucket, access, shippedModel, settings, ...options }: HandlerProps,
  ) {
    super(scope, id);
    const role = new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
    const logGroup = logGroupFor(this, settings);
    logGroup.grantWrite(role);
    this.lambda = new Lambda(this, "Function", {
      ...options,
      code: Code.fromAsset(dirname(packageFile(`#lambda/${bundle}`))),
      handler: "index.handler",
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      layers: shippedModel && [shippedModel],
      environment: {
        ...options.environment,
        BUCKET: bucket.bucketName,
        ...(shippedModel && { SHIPPED_MODEL: shippedModel.path, [SHIPPED_ID_VARIABLE]: shippedModel.modelId }),
      },
      role,
      logGroup,
    });

    const allow = (actions: string[], folders: readonly Folder[] = []): void => {
      const resources = folders.map((folder) => bucket.arnForObjects(`${FOLDERS[folder]}*`));
      if (resources.length > 0) role.addToPolicy(new PolicyStatement({ actions, resources }));
    };
    allow(["s3:GetObject"], access.read);
    allow(["s3:PutObject", "s3:AbortMultipartUpload"], access.write);
    allow(["s3:DeleteObject"], access.remove);
    // Without this, S3 answers 403 and not 404 for a key that does not exist.
    role.addToPolicy(new PolicyStatement({ actions: ["s3:ListBucket"], resources: [bucket.bucketArn] }));
    Validations.of(role).acknowledge({
      id: "AwsSolutions-IAM5",
      reason: "Each wildcard stands for the keys under one folder of the bucket.",
    });
    Validations.of(this.lambda).acknowledge({
      id: "AwsSolutions-L1",
      reason: "The runtime is the long-term release that the bundles are tested on.",
    });
  }
}
