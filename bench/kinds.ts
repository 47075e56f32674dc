import { rmSync, statSync, writeFileSync } from "node:fs";
import { textsOf } from "../scripts/data-folder.ts";
import { labelledExamples } from "../scripts/languages/labelled.ts";
import { SHIPPED_LANGUAGES } from "../scripts/languages/train.ts";
import { loadRules } from "../shared/languages/load-rules.ts";
import type { LanguageRules } from "../shared/languages/rules/rules.ts";
import { splitterOf } from "../shared/text/text-reader.ts";
import { fastTextModel, fastTextTest } from "./fasttext.ts";
import { KINDS, repeated, stream } from "./inputs.ts";
import { annotating, onOneCore, race, report, scratch, times } from "./measure.ts";

const CHARACTERS = 90e6;
const input = scratch("kind.txt");
const rows = [["input", "posts", "fasttext test", "Undertone", "", "posts a second", "MB a second"]];

/** `spaced` is how fastText needs a text. */
function measure(
  kind: string,
  distinct: readonly string[],
  model: string,
  spaced = (text: string): string => text,
): void {
  const texts = repeated(distinct, CHARACTERS);
  const theirs = distinct.map(spaced);
  writeFileSync(input, texts.join("\n"));
  const peer = fastTextTest(
    model,
    texts.map((_, at) => theirs[at % theirs.length]),
  );
  const [slow, fast] = race([peer, onOneCore(annotating(input, 1))], 3).map(({ seconds }) => seconds);
  const rates = [texts.length, statSync(input).size / 1e6].map((amount) => (amount / fast).toFixed(0));
  rows.push([kind, String(texts.length), `${slow.toFixed(2)} s`, `${fast.toFixed(2)} s`, times(slow / fast), ...rates]);
}

const english = await fastTextModel();
for (const [kind, textsOfKind] of Object.entries(KINDS)) measure(kind, textsOfKind(), english);
measure("the English posts of that stream", stream("en"), english);

// A classifier of the wrong language would pass over most words, so fastText learns from that language's rows.
for (const code of SHIPPED_LANGUAGES) {
  const { language } = (await loadRules(code)) as LanguageRules;
  const formsOf = splitterOf(language);
  const spaced = (text: string): string => (language.dictionary ? formsOf(text).join(" ") : text);
  const examples = labelledExamples(code, [], language).map((row) => ({ ...row, text: spaced(row.text) }));
  const unseen = [...stream(code), ...["dev", "test"].flatMap((part) => textsOf(`languages/${code}/${part}.tsv`))];
  measure(code, unseen, await fastTextModel("other", examples), spaced);
}
for (const name of ["kind.txt", "labelled.txt", "other.bin", "out.tsv"]) rmSync(scratch(name), { force: true });
report("Annotating 90 million characters of each kind, whole process on one core", rows);
