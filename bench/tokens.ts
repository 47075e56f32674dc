import { dataLines } from "../scripts/data-folder.ts";
import { percent } from "../shared/percent.ts";
import { Tokenizer } from "../shared/text/tokenizer.ts";
import { report } from "./measure.ts";

const tweets: { set: string; text: string; tokens: string[] }[] = dataLines(
  "tagging/ark/raw-text-with-tokens.jsonl",
).map((line) => JSON.parse(line));
const tokenizer = new Tokenizer();
// The annotated tokens have these entities decoded, and the raw texts do not.
const decoded = (text: string): string => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

const rows = [...new Set(tweets.map(({ set }) => set))].map((name) => {
  let [ours, theirs, shared] = [0, 0, 0];
  for (const { text, tokens } of tweets.filter(({ set }) => set === name)) {
    const bytes = Buffer.from(text);
    const { count, starts, ends } = tokenizer.tokenizeBytes(bytes);
    const unmatched = Array.from({ length: count }, (_, at) => decoded(bytes.toString("utf8", starts[at], ends[at])));
    ours += count;
    theirs += tokens.length;
    for (const token of tokens.map(decoded))
      if (unmatched.includes(token)) shared += unmatched.splice(unmatched.indexOf(token), 1).length;
  }
  return [name, String(theirs), ...[shared / ours, shared / theirs, (2 * shared) / (ours + theirs)].map(percent)];
});
report("Agreement with the annotated tokens of Gimpel et al. and Owoputi et al.", [
  ["set", "tokens", "precision", "recall", "F"],
  ...rows,
]);
