import {
  emptyResources,
  type Resources,
  withBlindWords,
  withLexicon,
  withVocabulary,
} from "../../shared/features/resources.ts";
import { withVectors } from "../../shared/features/with-vectors.ts";
import type { Example } from "../../shared/labels.ts";
import { EnglishDictionary } from "../../shared/languages/english-dictionary.ts";
import type { StoredIdentifier } from "../../shared/languages/identifier.ts";
import { ENGLISH } from "../../shared/languages/rules/en.ts";
import { DEFAULT_SEEDS } from "../../shared/lexicon/seeds.ts";
import { TARGET_MASK } from "../../shared/model/targets/target-scorer.ts";
import type { Progress } from "../../shared/progress.ts";
import { fingerprint, sentiment140, unlabelledTweets } from "./corpora.ts";
import { withHashtags } from "./hashtags.ts";
import { identityWords } from "./identities.ts";
import { curatedLexicon, pmiLexicon } from "./lexicons.ts";
import { connotations } from "./model-labelled.ts";
import { englishVectors } from "./vectors.ts";

const { hashtags, "emoticons+emoji": faces } = DEFAULT_SEEDS;
const ALL_SEEDS = {
  positive: [...faces.positive, ...hashtags.positive],
  negative: [...faces.negative, ...hashtags.negative],
};

export async function learnedVectors(onProgress: Progress): Promise<Resources> {
  const texts = sentiment140()
    .map(({ text }) => text)
    .concat(unlabelledTweets());
  const { words, vectors } = englishVectors(texts, await EnglishDictionary.load(), (share) =>
    onProgress("Word vectors", share),
  );
  onProgress("Clusters");
  return withVectors(emptyResources(ENGLISH), words, vectors);
}

export function withEnglishLexicons(
  resources: Resources,
  examples: readonly Example[],
  identifier?: StoredIdentifier,
): Resources {
  // Many training tweets are in these corpora. A lexicon that had seen their emoticons would be trusted too much.
  const trainedOn = new Set(examples.map(({ text }) => fingerprint(text)));
  const isUnseen = ({ text }: { text: string }): boolean => !trainedOn.has(fingerprint(text));
  const tweets = unlabelledTweets().map((text) => ({ text }));
  const language = ENGLISH;
  return [
    pmiLexicon("sentiment140", sentiment140().filter(isUnseen), { language }),
    pmiLexicon("emoji", tweets.filter(isUnseen), {
      language,
      seeds: ALL_SEEDS,
      identifier,
    }),
    ...[curatedLexicon(), connotations()].map((lexicon) => withHashtags(lexicon, resources)),
  ].reduce(
    (sofar: Resources, lexicon) => withLexicon(sofar, lexicon),
    withBlindWords(
      withVocabulary({ ...resources, language }, [TARGET_MASK]),
      identityWords(
        resources,
        tweets.map(({ text }) => text),
      ),
    ),
  );
}
