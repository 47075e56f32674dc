import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, Context } from "aws-lambda";
import type { Api } from "../functions/api/create-api.ts";
import { jsonResponse } from "../functions/api/json-response.ts";
import { InputError } from "../shared/errors.ts";
import { LIMITS } from "../shared/limits.ts";
import { whyForeign } from "./foreign-requests.ts";
import { PAGE } from "./page/page.ts";

/** Plays API Gateway's part on 127.0.0.1: turns each request into an event for the handler. "/" is the page. */
export async function startServer(api: Api, port: number): Promise<Server> {
  const server = createServer((request, response) => {
    const send = ({ statusCode = 200, headers, body = "" }: APIGatewayProxyStructuredResultV2): void =>
      void response
        .writeHead(statusCode, { ...(headers as object), "content-length": Buffer.byteLength(body) })
        .end(body);
    const error = whyForeign(request);
    if (error) return send(jsonResponse(403, { error }));
    const pieces: Buffer[] = [];
    let length = 0;
    request.on("data", (piece: Buffer) => {
      // One piece past the limit is enough for the handler to refuse it.
      if (length <= LIMITS.requestBytes) pieces.push(piece);
      length += piece.length;
    });
    request.on("end", async () => {
      const event = toEvent(request, Buffer.concat(pieces).toString());
      const isForPage = event.rawPath === "/" && (request.method === "GET" || request.method === "HEAD");
      send(isForPage ? PAGE : await api(event, {} as Context));
    });
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "it is in use" : message;
    throw new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  }
  return server;
}

/** Only the fields that the handler reads. */
function toEvent({ method, url = "/" }: IncomingMessage, body: string): APIGatewayProxyEventV2 {
  const [path] = url.split("?", 1);
  const query = new URLSearchParams(url.slice(path.length));
  return {
    version: "2.0",
    rawPath: path,
    queryStringParameters: Object.fromEntries(query),
    requestContext: { http: { method, path } },
    body,
    isBase64Encoded: false,
  } as APIGatewayProxyEventV2;
}
