import { loadParser, loadTagger } from "../library/files/load-syntax.ts";
import { dataLines } from "../scripts/data-folder.ts";
import { attachment, taggingAccuracy } from "../scripts/syntax/measures.ts";
import { arkTweets, ewt, tweebank, withContractions } from "../scripts/syntax/treebanks.ts";
import { percent } from "../shared/percent.ts";
import { Parser } from "../shared/syntax/parser.ts";
import { Tagger } from "../shared/syntax/tagger.ts";
import { Tokenizer } from "../shared/text/tokenizer.ts";
import type { Tokens } from "../shared/text/tokens.ts";
import { median, report } from "./measure.ts";

const tagger = new Tagger(await loadTagger());
const parser = new Parser(await loadParser());

report("Tagging accuracy, on the annotators' tokens", [
  ["daily547", percent(taggingAccuracy(tagger, arkTweets("daily547.conll")))],
]);

const treebanks = {
  "EWT test": ewt("test"),
  "EWT test, contractions whole": ewt("test").map(withContractions),
  "Tweebank test": tweebank("test"),
};
report("Attachment, on the annotators' tokens and the parser's own tags", [
  ["", "unlabelled", "labelled"],
  ...Object.entries(treebanks).map(([name, texts]) => [name, ...Object.values(attachment(parser, texts)).map(percent)]),
]);

const tweets = dataLines("corpora/general-2017.txt.gz").slice(0, 50_000);
const tokenizer = new Tokenizer();

function tweetsPerSecond(work: (tokens: Tokens) => unknown): string {
  const rates = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    for (const tweet of tweets) work(tokenizer.tokenize(tweet));
    const { user, system } = process.cpuUsage(start);
    return (1e6 * tweets.length) / (user + system);
  });
  return median(rates).toFixed(0);
}

report("Tweets a second of CPU time, tokenizing included", [
  ["tagger", tweetsPerSecond((each) => tagger.tag(each))],
  ["parser", tweetsPerSecond((each) => parser.parse(each))],
]);
