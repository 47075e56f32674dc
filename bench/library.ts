import { KINDS, repeated } from "./inputs.ts";
import { built, median, outputOf, race, report, secondsInTurns, times, undertone } from "./measure.ts";
import { WORD_LISTS } from "./word-lists.ts";

const model = await (await import(built)).loadModel();

/** As an application would, which keeps no more results than it needs. */
function inThousands(texts: readonly string[], score: (texts: readonly string[]) => unknown): void {
  for (let at = 0; at < texts.length; at += 1000) score(texts.slice(at, at + 1000));
}

const rows = Object.entries(KINDS).map(([kind, textsOf]) => {
  const texts = repeated(textsOf(), 15e6);
  const [one, all, peer] = secondsInTurns([
    () => texts.forEach((text) => void model.score(text)),
    () => inThousands(texts, (some) => model.scoreAll(some)),
    () => texts.forEach((text) => void WORD_LISTS.sentiment.judge(text)),
  ]);
  const rates = [one, all, peer].map((seconds) => (texts.length / seconds).toFixed(0));
  return [kind, ...rates, times(peer / one), times(peer / all)];
});
report("Texts a second", [["input", "score", "scoreAll", "sentiment", "score", "scoreAll"], ...rows]);

const load = `const { loadModel } = await import("${built}");
  const start = performance.now(); await loadModel(); console.log(performance.now() - start);`;
const loads = Array.from({ length: 9 }, () => Number(outputOf([process.execPath, "--input-type=module", "-e", load])));
const [bare, score] = race([[process.execPath, "-e", ""], undertone("score", "not bad at all")], 15);
report("Starting, in a fresh process", [
  ["loadModel()", `${median(loads).toFixed(0)} ms`],
  ["undertone score, beyond bare Node", `${((score.seconds - bare.seconds) * 1000).toFixed(0)} ms`],
]);
