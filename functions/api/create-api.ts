import middy from "@middy/core";
import httpRouter from "@middy/http-router";
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, Context } from "aws-lambda";
import type { LanguageOption, Model } from "../../shared/model/model.ts";
import { HttpError, toHttpError } from "./http-error.ts";
import { jsonResponse } from "./json-response.ts";
import { lookUpRoute } from "./look-up-route.ts";
import { ROUTES, type RouteName } from "./routes.ts";
import { scoreRoute } from "./score-route.ts";

type Event = APIGatewayProxyEventV2;
type Response = APIGatewayProxyStructuredResultV2;
export type Api = (event: Event, context: Context) => Promise<Response>;

const ANSWERS: Record<RouteName, (model: Model, event: Event, defaults: LanguageOption) => object> = {
  score: scoreRoute,
  model: (model) => model.info,
  lookUp: lookUpRoute,
};

/** The request handler of both the Lambda and `undertone serve`. It takes API Gateway's version 2 events. */
export function createApi(
  currentModel: () => Promise<Model>,
  onFault: (error: unknown) => void,
  defaults: LanguageOption = {},
): Api {
  const routes = ROUTES.map(({ name, method, path }) => ({
    method,
    path,
    handler: async (event: Event) => jsonResponse(200, ANSWERS[name](await currentModel(), event, defaults)),
  }));
  const notFoundResponse = (): never => {
    const known = ROUTES.map(({ method, path }) => `${method} ${path}`).join(", ");
    throw new HttpError(404, `There is no such route. Use ${known}.`);
  };
  return middy<Event, Response>({ timeoutEarlyInMillis: 0 })
    .before(({ event }) => encodeAgain(event))
    .onError((request) => {
      const { status, message } = toHttpError(request.error);
      if (status === 500) onFault(request.error);
      request.response = jsonResponse(status, { error: message });
    })
    .handler(httpRouter<Event, Response>({ routes, notFoundResponse }));
}

/** API Gateway decodes the path, after which the router could not find a term such as ":/" in it. */
function encodeAgain(event: Event): void {
  if (event.pathParameters?.term === undefined) return;
  event.pathParameters.term = encodeURIComponent(event.pathParameters.term);
  event.rawPath = event.requestContext.http.path = `/v1/lexicon/${event.pathParameters.term}`;
}
