import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { asTsv, inventPosts } from "../support/posts.ts";

const posts = inventPosts(600);
const lines = (rows) => `${rows.join("\n")}\n`;
const csv = (header, rowOf) => lines([header, ...posts.map((post, index) => `"${rowOf(post, index).join('","')}"`)]);
const MARKS = { positive: " :) 😊", negative: " :( 😢", neutral: "" };
const SCORES = Object.entries({ wonderful: 0.9, great: 0.7, happy: 0.6, sad: -0.5, awful: -0.8, terrible: -0.9 });
const polarity = (score) => (score > 0 ? "positive" : "negative");

/** Each content, after the names that the docs give to such a file. */
const FILES = {
  "mine.tsv labelled.tsv tweets.tsv.gz": asTsv(posts),
  "held-out.tsv train.tsv test.tsv tweets.tsv spanish.tsv": asTsv(inventPosts(60, 2)),
  "tweets.txt tweets.txt.gz posts.txt lines.txt": lines(posts.map(({ text, label }) => text + MARKS[label])),
  "tweets.csv posts.csv more.csv january.csv february.csv.gz": csv("text,label,city,created_at", (post, index) => [
    post.text,
    post.label,
    index % 2 ? "Leeds" : "York",
    new Date(Date.UTC(2024, 2, 1, index)).toISOString(),
  ]),
  "emotions.csv": csv("text,label", ({ text, label }) => [
    text,
    { positive: "joy", negative: "anger", neutral: "sadness" }[label],
  ]),
  "dump.jsonl.gz": lines(posts.map(({ text }) => JSON.stringify({ text }))),
  "rated.csv": csv("ann,bob", ({ label }, index) => [label, index % 5 ? label : "neutral"]),
  "answers.csv": csv("Item1,Item2,Item3,Item4,BestItem,WorstItem", (_, index) => {
    const items = SCORES.slice(index % 3, (index % 3) + 4).map(([word]) => word);
    return [...items, items[0], items[3]];
  }),
  "tagged.txt": lines(posts.map(({ text }, index) => `${text} #${["anger", "fear", "joy"][index % 3]}`)),
  "flights.csv": csv("text,label,airline", ({ text, label }) => [`Delta: ${text}`, label, "Delta"]),
  "airlines.csv": "name,spellings\nDelta,Delta Air Lines\nUnited,UAL\n",
  "words.tsv": "sick\tpositive\n",
  "words.csv human-scores.tsv": lines(SCORES.map((entry) => entry.join("\t"))),
  "mpqa.tff": lines(
    SCORES.map(([word, score]) => `type=weaksubj len=1 word1=${word} priorpolarity=${polarity(score)}`),
  ),
};

export function writeInventedFiles(folder) {
  for (const [names, content] of Object.entries(FILES)) {
    for (const name of names.split(" ")) {
      writeFileSync(join(folder, name), name.endsWith(".gz") ? gzipSync(content) : content);
    }
  }
}
