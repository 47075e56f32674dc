import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { LIMITS } from "../../shared/limits.ts";
import type { LanguageOption, Model } from "../../shared/model/model.ts";
import { checkLimits, hasDetails } from "./check-limits.ts";
import { HttpError } from "./http-error.ts";
import { itemOf, orError, soundOf } from "./items.ts";
import { Envelope } from "./requests.ts";

const EXAMPLE = 'Send {"text": "..."} or {"texts": ["..."]}.';

export function scoreRoute(model: Model, event: APIGatewayProxyEventV2, defaults: LanguageOption): object {
  const { text, texts = [text], explain, language = defaults.language, ...options } = parseRequest(event);
  const { term } = options;
  const items = texts.map(itemOf);
  if (text !== undefined && "error" in items[0]) throw new HttpError(413, items[0].error);
  checkTerm(model, term !== undefined);
  const work = { ...options, items, explain, language };
  checkLimits(model, work);
  const answer = ({ text, target = options.target }: { text: string; target?: string }): object =>
    model[explain ? "explain" : "score"](text, { ...options, language, target });
  if (text !== undefined) return { ...answer({ text }), model: model.id };

  // A trial, so that a bad language fails the whole request and not each of its items.
  model.score("a", { term: term === undefined ? undefined : "a", language });
  const sound = soundOf(items);
  const answers =
    explain || term !== undefined || hasDetails(work)
      ? sound.map((each) => orError(() => answer(each)))
      : model.scoreAll(
          sound.map((item) => item.text),
          { language },
        );
  let next = 0;
  const results = items.map((item) => {
    if (!("text" in item)) return item;
    const answer = answers[next++];
    return item.id === undefined ? answer : { id: item.id, ...answer };
  });
  return { results, model: model.id };
}

/** The engine's own message would tell the caller to train another model. */
function checkTerm({ scoresPhrases, data }: Model, hasTerm: boolean): void {
  if (hasTerm && !scoresPhrases && !data.term)
    throw new HttpError(400, 'This model cannot score a phrase. Leave out "term".');
}

function parseRequest(event: APIGatewayProxyEventV2): Envelope {
  const request = Envelope.safeParse(parseBody(event));
  if (request.success) return request.data;
  const [{ code, path, message }] = request.error.issues;
  if (code === "too_big" && path[0] === "texts") {
    throw new HttpError(413, `A request may have ${LIMITS.batchTexts} texts. Split it up.`);
  }
  throw new HttpError(400, `${path.join(".") || "The body"}: ${message.slice(0, 200)}. ${EXAMPLE}`);
}

function parseBody({ body = "", isBase64Encoded }: APIGatewayProxyEventV2): unknown {
  const bytes = Buffer.from(body, isBase64Encoded ? "base64" : "utf8");
  if (bytes.length > LIMITS.requestBytes) {
    throw new HttpError(413, `The request is larger than the limit of ${LIMITS.requestBytes} bytes. Split it up.`);
  }
  try {
    // The decoder drops the byte order mark of a file that was saved on Windows.
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's message would quote the user's text.
    throw new HttpError(400, `The body is not JSON. ${EXAMPLE}`);
  }
}
