import { parseArgs } from "node:util";
import { showProgress, tell } from "../cli/terminal.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { loadModel } from "../library/load-model.ts";
import { encodeFile } from "../shared/model/format/model-file.ts";
import { percent } from "../shared/percent.ts";
import { Parser } from "../shared/syntax/parser.ts";
import { Tagger } from "../shared/syntax/tagger.ts";
import { sentiment140, unlabelledTweets } from "./english/corpora.ts";
import { englishParser } from "./syntax/english-parser.ts";
import { englishTagger, taggerTexts } from "./syntax/english-tagger.ts";
import { attachment, taggingAccuracy } from "./syntax/measures.ts";
import { wordProfiles } from "./syntax/profiles.ts";
import { arkTweets, ewt } from "./syntax/treebanks.ts";

// --tune holds out the data that settings are chosen on, measures on it, and writes nothing.
const { tune } = parseArgs({ options: { tune: { type: "boolean" } } }).values;
const development = ["oct27.dev", "oct27.test"].flatMap(arkTweets);
const treebank = ewt("train");
const texts = taggerTexts([...arkTweets("oct27.train"), ...(tune ? [] : development)], treebank);

showProgress("Word profiles");
const corpus = [...unlabelledTweets(), ...sentiment140().map(({ text }) => text)];
const profiles = wordProfiles((await loadModel()).data.resources, texts.flat(), corpus);
showProgress("Tagger");
const tagger = englishTagger(texts, profiles);
showProgress("Parser");
const parser = englishParser(treebank, profiles);

if (tune) {
  tell(`Tagging accuracy on oct27's dev and test: ${percent(taggingAccuracy(new Tagger(tagger), development))}`);
} else {
  await files.put("models/english.tagger", await encodeFile("tagger", tagger));
  await files.put("models/english.parser", await encodeFile("parser", parser));
}
tell(`Unlabelled attachment on EWT's dev: ${percent(attachment(new Parser(parser), ewt("dev")).unlabelled)}`);
