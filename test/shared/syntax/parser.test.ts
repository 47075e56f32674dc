import fc from "fast-check";
import { expect, test } from "vitest";
import { loadParser } from "../../../library/files/load-syntax.ts";
import { Parser, RELATIONS } from "../../../shared/syntax/parser.ts";
import { trainTagger } from "../../../shared/syntax/tagger.ts";
import { trainParser } from "../../../shared/syntax/train-parser.ts";
import { WordReader } from "../../../shared/syntax/words.ts";
import { TermTable } from "../../../shared/text/term-table.ts";
import { Tokenizer } from "../../../shared/text/tokenizer.ts";

const shipped = new Parser(await loadParser());
const tokenizer = new Tokenizer();
const { tokens } = tokenizer;

function arcsOf(text, parser = shipped) {
  const { heads, relations } = parser.parse(tokenizer.tokenize(text));
  return Array.from({ length: tokens.count }, (_, index) => [RELATIONS[relations[index]], heads[index]] as const);
}

const TREES = [
  ["I love this new phone", "nsubj:1 root:-1 det:4 amod:4 obj:1"],
  ["The food wasn't very good.", "det:1 nsubj:4 cop:4 advmod:4 root:-1 punct:4"],
  ["We went to Paris. It rained.", "nsubj:1 root:-1 case:3 obl:1 punct:1 nsubj:6 root:-1 punct:6"],
];
const spelled = (arcs) => arcs.map((arc) => arc.join(":")).join(" ");

test.each(TREES)("parses %j", (text, tree) => {
  expect(spelled(arcsOf(text))).toBe(tree);
});

test("any text gives trees: every token leads to a root, and only roots have that relation", () => {
  const words = fc.array(fc.constantFrom("the", "dog", "ran", "and", "to", ".", "@a", "😍", "isn't", "ж"), {
    size: "large",
  });
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    words.map((list) => list.join(" ")),
  );
  const formsTrees = (text) => {
    const arcs = arcsOf(text);
    const reachesRoot = (at, steps) => at === -1 || (steps > 0 && reachesRoot(arcs[at][1], steps - 1));
    return arcs.every(
      ([relation, head], at) => reachesRoot(at, arcs.length) && (head === -1) === (relation === "root"),
    );
  };
  fc.assert(fc.property(texts, formsTrees), { seed: 1 });
});

test("a long text leaves nothing behind for the next", () => {
  expect(arcsOf("The dog chased a cat. ".repeat(5000))).toHaveLength(30_000);
  expect(spelled(arcsOf(TREES[0][0]))).toBe(TREES[0][1]);
});

test("training learns the trees that it is shown", () => {
  const profiles = TermTable.of([]).stored;
  const trees = TREES.map(([text, tree]) => {
    const arcs = tree.split(" ").map((arc) => arc.split(":"));
    return {
      words: new WordReader(profiles).readCopy(tokenizer.tokenize(text)),
      tags: new Uint8Array(arcs.length),
      heads: Int32Array.from(arcs, ([, head]) => Number(head)),
      relations: Uint8Array.from(arcs, ([relation]) => RELATIONS.indexOf(relation)),
    };
  });
  const settings = { bits: 14, epochs: 30, margin: 5, dropout: 0, seed: 1 };
  const parser = new Parser({
    tagger: { profiles, perceptron: trainTagger(trees, 1, settings) },
    ...trainParser(trees, { moves: settings, relations: settings }),
  });
  expect(TREES.map(([text]) => spelled(arcsOf(text, parser)))).toEqual(TREES.map(([, tree]) => tree));
});
