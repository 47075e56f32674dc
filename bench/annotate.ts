import { rmSync } from "node:fs";
import { fastTextModel, fastTextTest } from "./fasttext.ts";
import { millions, mix } from "./inputs.ts";
import { annotating, onOneCore, race, report, scratch, times, usageCells } from "./measure.ts";

const [classifier, tweets] = [await fastTextModel(), mix(1_000_000)];
const [peer, one, told, two] = race(
  [
    fastTextTest(classifier, tweets),
    onOneCore(annotating(millions(1), 1)),
    onOneCore([...annotating(millions(1), 1), "--language", "en"]),
    annotating(millions(1), 2),
  ],
  9,
);
const tenfold = fastTextTest(classifier, Array(10).fill(tweets).flat());
const [tenPeer, tenOnOne, tenOnTwo] = race(
  [tenfold, onOneCore(annotating(millions(10), 1)), annotating(millions(10), 2)],
  3,
);
for (const name of ["out.tsv", "labelled.txt"]) rmSync(scratch(name));

report("Annotating, whole process", [
  ["1 million: fasttext test, one core", ...usageCells(peer), ""],
  ["1 million: one thread, one core", ...usageCells(one), `${times(peer.seconds / one.seconds)} fastText`],
  ["1 million: the same with --language en", ...usageCells(told), `${times(one.seconds / told.seconds)} identifying`],
  ["1 million: two threads", ...usageCells(two), `${times(one.seconds / two.seconds)} one thread`],
  ["10 million: fasttext test, one core", ...usageCells(tenPeer), ""],
  [
    "10 million: one thread, one core",
    ...usageCells(tenOnOne),
    `${times(tenPeer.seconds / tenOnOne.seconds)} fastText`,
  ],
  ["10 million: two threads", ...usageCells(tenOnTwo), `${times(tenOnOne.seconds / tenOnTwo.seconds)} one thread`],
]);
