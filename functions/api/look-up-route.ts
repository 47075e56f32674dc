import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { checkLanguage, describeLanguages, languageName } from "../../shared/languages/codes.ts";
import type { LanguageOption, Model } from "../../shared/model/model.ts";
import { HttpError } from "./http-error.ts";

export function lookUpRoute(model: Model, event: APIGatewayProxyEventV2, defaults: LanguageOption): object {
  const asked = event.queryStringParameters?.language;
  if (asked !== undefined) requireRead(model, checkLanguage(asked));
  return model.lookUp(termOf(event), { language: asked ?? defaults.language });
}

/** The model would answer from the lexicons of another language. */
function requireRead({ info: { languages } }: Model, language: string): void {
  if (languages.length > 0 && !languages.includes(language))
    throw new HttpError(400, `This model reads ${describeLanguages(languages)}, and not ${languageName(language)}.`);
}

function termOf({ pathParameters }: APIGatewayProxyEventV2): string {
  try {
    return decodeURIComponent(pathParameters?.term ?? "");
  } catch {
    throw new HttpError(400, "The term is not percent-encoded UTF-8. Encode it as encodeURIComponent does.");
  }
}
