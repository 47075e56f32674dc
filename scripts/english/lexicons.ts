import type { Label } from "../../shared/labels.ts";
import { Counter, type CounterSettings } from "../../shared/lexicon/counter.ts";
import type { Lexicon, LexiconEntry } from "../../shared/lexicon/lexicon.ts";
import { parseScoredTerms } from "../../shared/lexicon/lexicon-file.ts";
import { scoreCounts } from "../../shared/lexicon/pmi.ts";
import { parseLexiconFile } from "../../shared/lexicon/published.ts";
import { DEFAULT_SEEDS, type Seeds } from "../../shared/lexicon/seeds.ts";
import { normalForms } from "../../shared/text/normal-forms.ts";
import { dataLines, dataText } from "../data-folder.ts";

const MIN_COUNT = 5;
/** Half of all bigrams are rarer than this. They would add megabytes and next to no accuracy. */
const MIN_BIGRAM_COUNT = 8;

export function pmiLexicon(
  name: string,
  posts: readonly { text: string; label?: Label }[],
  settings: CounterSettings,
): Lexicon {
  const counter = new Counter(settings);
  for (const { text, label } of posts) counter.add(Buffer.from(text), 0, Buffer.byteLength(text), label);
  const counts = counter.finish();
  const lines = [
    ...scoreCounts(counts, counter.tally, MIN_COUNT)["context-unigrams"],
    ...scoreCounts(counts, counter.tally, MIN_BIGRAM_COUNT)["context-bigrams"],
  ];
  return { name, hasContexts: true, entries: parseLexiconFile(name, lines.join("\n")) };
}

/**
 * The open word lists as one: a term's score is the sum of its scores, each list brought to about the same scale.
 * The labelled tweets have too few emoji to learn their weights. Listed here, emoji get the weight learned for words.
 */
export function curatedLexicon(): Lexicon {
  const open = (name: string): LexiconEntry[] => parseScoredTerms(name, dataText(`lexicons/open/${name}`));
  const liu = (side: string): string[] =>
    dataLines(`lexicons/open/bing-liu/${side}-words.txt`).filter((line) => line[0] !== ";");
  const lists: [entries: LexiconEntry[], scale: number][] = [
    [bySide({ positive: liu("positive"), negative: liu("negative") }), 2],
    [open("vader/vader_lexicon.txt"), 1],
    [[...open("afinn/AFINN-en-165.txt"), ...open("afinn/AFINN-emoticon-8.txt")], 0.85],
    [[...bySide(DEFAULT_SEEDS.emoticons), ...bySide(DEFAULT_SEEDS.emoji)], 4],
    [emojiRanking(), 4],
  ];
  const sums = new Map<string, number>();
  for (const [entries, scale] of lists) {
    // A list counts once for a term, however many spellings of it it has.
    const scores = new Map(entries.map(({ term, score }) => [normalForms(term).join(" "), score]));
    for (const [term, score] of scores) sums.set(term, (sums.get(term) ?? 0) + scale * score);
  }
  return { name: "curated", hasContexts: false, entries: [...sums].map(([term, score]) => ({ term, score })) };
}

function bySide({ positive, negative }: Seeds): LexiconEntry[] {
  return [...positive.map((term) => ({ term, score: 1 })), ...negative.map((term) => ({ term, score: -1 }))];
}

function emojiRanking(): LexiconEntry[] {
  const path = "lexicons/open/emoji-sentiment-ranking/Emoji_Sentiment_Data_v1.0.csv";
  return parseLexiconFile(path, dataText(path));
}
