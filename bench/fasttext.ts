import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { type Example, LABELS } from "../shared/labels.ts";
import { semevalTraining } from "./inputs.ts";
import { onOneCore, run, scratch } from "./measure.ts";

const PIECE = 100_000;

/** Punctuation apart and letters small, as fastText's tutorial prepares text. */
export const forFastText = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[.!?,'/():]/g, " $& ")
    .replace(/\s+/g, " ");

/** A classifier of 10 dimensions with bigrams, trained with the classes balanced. By default on the SemEval tweets. */
export async function fastTextModel(name = "classifier", given?: readonly Example[]): Promise<string> {
  const prefix = scratch(name);
  if (given || !existsSync(`${prefix}.bin`)) {
    const examples = given ?? (await semevalTraining());
    const classes = LABELS.map((label) => examples.filter((example) => example.label === label));
    const lines = Array.from({ length: Math.max(...classes.map(({ length }) => length)) }, (_, at) =>
      classes
        .map((rows) => rows[at % rows.length])
        .map(({ label, text }) => `__label__${label} ${forFastText(text)}\n`),
    );
    writeFileSync(`${prefix}.txt`, lines.flat().join(""));
    const settings = "-dim 10 -wordNgrams 2 -epoch 3 -thread 1".split(" ");
    run(["fasttext", "supervised", "-input", `${prefix}.txt`, "-output", prefix, ...settings]);
  }
  return `${prefix}.bin`;
}

/**
 * fastText at its fastest: `test` classifies each line that has a label, and prints no answers. The texts are left as
 * they are, since parting their punctuation would give it more tokens.
 */
export function fastTextTest(model: string, texts: readonly string[], name = "labelled.txt"): string[] {
  writeFileSync(scratch(name), "");
  // In pieces, since ten million tweets are more than a string holds.
  for (let at = 0; at < texts.length; at += PIECE)
    appendFileSync(
      scratch(name),
      texts
        .slice(at, at + PIECE)
        .map((text) => `__label__neutral ${text}\n`)
        .join(""),
    );
  return onOneCore(["fasttext", "test", model, scratch(name)]);
}
