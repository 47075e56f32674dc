import * as english from "./rules/en.ts";
import type { LanguageRules } from "./rules/rules.ts";

/** Each is loaded when it is asked for, since some bring a dictionary. */
const FILES: Readonly<Record<string, () => Promise<{ rules: LanguageRules }>>> = {
  ar: () => import("./rules/ar.ts"),
  de: () => import("./rules/de.ts"),
  en: async () => english,
  es: () => import("./rules/es.ts"),
  fr: () => import("./rules/fr.ts"),
  it: () => import("./rules/it.ts"),
  ja: () => import("./rules/ja.ts"),
  pt: () => import("./rules/pt.ts"),
  zh: () => import("./rules/zh.ts"),
};

export const LANGUAGES_WITH_RULES = Object.keys(FILES);

/** Undefined for a language that has no file. */
export async function loadRules(code: string): Promise<LanguageRules | undefined> {
  return (await FILES[code]?.())?.rules;
}
