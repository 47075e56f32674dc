import { z } from "zod";
import { ScoreRequest } from "./requests.ts";
import { ErrorResponse, RESPONSES } from "./responses.ts";
import { ROUTES } from "./routes.ts";

function contentOf(type: z.ZodType): object {
  const { $schema, ...schema } = z.toJSONSchema(type, { io: "input" });
  return { "application/json": { schema } };
}

const failure = (description: string): object => ({ description, content: contentOf(ErrorResponse) });

const LOOK_UP_PARAMETERS = [
  { name: "term", in: "path", required: true, schema: { type: "string" } },
  {
    name: "language",
    in: "query",
    description: "The ISO 639-1 code of a language that the model reads. By default, its first one",
    schema: { type: "string" },
  },
];

export function openApiDocument(): object {
  const paths = ROUTES.map(({ name, method, path, summary }) => {
    const operation = {
      operationId: name,
      summary,
      parameters: name === "lookUp" ? LOOK_UP_PARAMETERS : [],
      requestBody: method === "POST" ? { required: true, content: contentOf(ScoreRequest) } : undefined,
      responses: {
        200: { description: "The answer", content: contentOf(RESPONSES[name]) },
        400: failure("The request is malformed"),
        401: { description: "From the gateway: the token is missing or invalid" },
        403: {
          description: "The caller is not allowed: by the gateway, or by `undertone serve` for its Host or Origin",
        },
        413: failure("The request is past a limit"),
        429: { description: "From the gateway: too many requests" },
      },
    };
    return [path, { [method.toLowerCase()]: operation }];
  });
  return {
    openapi: "3.1.0",
    info: { title: "Undertone", version: "1" },
    security: [{ iam: [] }, { jwt: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: {
        iam: { type: "apiKey", in: "header", name: "Authorization", "x-amazon-apigateway-authtype": "awsSigv4" },
        jwt: { type: "http", scheme: "bearer", bearerFormat: "JWT" },
      },
    },
  };
}
