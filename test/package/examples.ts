import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";

export const PAGES = ["README.md", "CONTRIBUTING.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith(".md"),
);

/** Any other language is taken for a program, so that a block in one that the runner does not know fails. */
const DATA = ["", "text", "json", "jsonl", "csv", "tsv", "mermaid", "sql"];

/** On these pages, a `text` block after an `sh` block is all that it prints, standard error included. */
const PAGES_WITH_OUTPUT = ["README.md", "docs/tutorial.md", "docs/languages.md"];

/** A page's programs, with their `output` and what their fences say: ```sh skip="why", or ```ts in="a/folder". */
export function examplesOf(page) {
  const blocks = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), ({ type, lang = "", text }) => {
    if (type !== "code") return;
    const attributes = [...lang.matchAll(/(\w+)="(.+?)"/g)].map(([, name, value]) => [name, value]);
    const [language] = lang.split(" ");
    const previous = blocks.at(-1);
    if (PAGES_WITH_OUTPUT.includes(page) && language === "text" && previous?.language === "sh") previous.output = text;
    blocks.push({ language, code: text, ...Object.fromEntries(attributes) });
  });
  return blocks.filter(({ language }) => !DATA.includes(language));
}
