import { statSync, writeFileSync } from "node:fs";
import { evaluate } from "../library/index.ts";
import { dataLines, dataPath } from "../scripts/data-folder.ts";
import { percent } from "../shared/percent.ts";
import { race, report, scratch, undertone, usageCells } from "./measure.ts";

const classes = ["anger", "joy", "optimism", "sadness"];
const emotions = scratch("emotions.model");
const training = dataPath("other-tasks/tweet-emotion-train.tsv");
const [timed] = race([undertone("train", training, "--classes", classes.join(), "-o", emotions)], 1);
const { metrics } = await evaluate(dataPath("other-tasks/tweet-emotion-test.tsv"), { model: emotions });
report("TweetEval's emotions, with default settings", [["macro F", percent(metrics.macroF), ...usageCells(timed)]]);

// Each tweet is labelled by its first emoji, which is taken out. The emoji are dealt to the classes by their frequency.
const EMOJI = /\p{Extended_Pictographic}/gu;
const tweets = dataLines("corpora/emoji-2023.txt.gz").flatMap((line) =>
  (line.match(EMOJI) ?? []).slice(0, 1).map((emoji) => ({ emoji, text: line.replace(EMOJI, "") })),
);
const counts = new Map<string, number>();
for (const { emoji } of tweets) counts.set(emoji, (counts.get(emoji) ?? 0) + 1);
const ranks = new Map([...counts].sort((a, b) => b[1] - a[1]).map(([emoji], rank) => [emoji, rank]));

// biome-ignore format: a table
const SIZES = [[5000, 4], [50_000, 4], [5000, 64]];
report(
  "Training with default settings",
  SIZES.map(([rows, classCount]) => {
    const lines = tweets
      .slice(0, rows)
      .map(({ emoji, text }) => JSON.stringify({ label: (ranks.get(emoji) as number) % classCount, text }));
    const [data, output] = [scratch("classes.jsonl"), scratch("classes.model")];
    writeFileSync(data, lines.join("\n"));
    const names = [...Array(classCount).keys()].join();
    const [usage] = race([undertone("train", data, "--classes", names, "-o", output)], 1);
    return [
      `${lines.length} rows, ${classCount} classes`,
      ...usageCells(usage),
      `model ${(statSync(output).size / 1e6).toFixed(0)} MB`,
    ];
  }),
);
