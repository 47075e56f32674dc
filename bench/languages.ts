import { loadModel } from "../library/index.ts";
import { type Post, postsOf, taggedPosts } from "../scripts/identifier/posts.ts";
import { report } from "./measure.ts";

const model = await loadModel();
const stream = taggedPosts("stream-tagged", "test");
const tweetLid = taggedPosts("tweetlid-test");
const inLanguage = (posts: readonly Post[], code: string): Post[] => posts.filter(({ language }) => language === code);
const foreign = (posts: readonly Post[]): Post[] => posts.filter(({ language }) => language !== "en");
const testFiles = ["ar", "de", "es", "fr", "it", "ja", "pt", "ru"].map((code) =>
  postsOf(code, `languages/${code}/test.tsv`),
);

const SETS: Record<string, readonly Post[]> = {
  "Stream, foreign": foreign(stream),
  "Sentiment test files, foreign": [...testFiles.flat(), ...postsOf("zh", "languages/zh/test.tsv.gz")],
  "TweetLID, foreign": foreign(tweetLid),
  ...Object.fromEntries(
    ["es", "pt", "ca", "eu", "gl", "en"].map((code) => [`TweetLID, ${code}`, inLanguage(tweetLid, code)]),
  ),
  "Stream, en": inLanguage(stream, "en"),
  "SemEval-2017": postsOf("en", "semeval/2017-test.tsv"),
  SMS: postsOf("en", "semeval/2013-sms.tsv"),
};

report("Languages, on posts that the identifier was neither trained nor tuned on, in percent", [
  ["posts", "rows", "right language", "taken for English", "scored"],
  ...Object.entries(SETS).map(([name, posts]) => {
    const results = model.scoreAll(posts.map(({ text }) => text));
    const counts = [
      results.filter(({ language }, row) => language === posts[row].language),
      results.filter(({ language }) => language === "en"),
      results.filter(({ label }) => label !== "unknown"),
    ];
    return [name, String(posts.length), ...counts.map(({ length }) => ((100 * length) / posts.length).toFixed(2))];
  }),
]);
