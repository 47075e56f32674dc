import { RECIPES, type RecipeName } from "../shared/features/recipes.ts";
import { type Resources, withClusters, withLexicon, withWordLists } from "../shared/features/resources.ts";
import { withOwnVectors } from "../shared/features/with-vectors.ts";
import type { WordLists } from "../shared/languages/language-choice.ts";
import { type NegationStrategy, underStrategy, usesBaseLexicon } from "../shared/lexicon/negation-strategies.ts";
import type { Progress } from "../shared/progress.ts";
import { loadParser, loadTagger } from "./files/load-syntax.ts";
import { readClusters } from "./files/read-clusters.ts";
import { readVectors } from "./files/read-vectors.ts";
import { readLexicons } from "./read-lexicon.ts";

export interface ResourceOptions extends WordLists {
  /** Paths of lexicons to use in place of the shipped ones, for which "default" stands. */
  readonly lexicons?: readonly string[];
  /** The path of word clusters in CMU's format, to use in place of the shipped ones. */
  readonly clusters?: string;
  /** The path of word vectors in word2vec's text format, to use in place of the shipped vectors and clusters. */
  readonly vectors?: string;
  readonly onProgress?: Progress;
  /** @internal For experiments: how the named lexicons score negated terms. */
  readonly negation?: NegationStrategy;
}

/** What a recipe needs: the named resources, and otherwise those of `base`. */
export async function gatherResources(
  recipe: RecipeName,
  base: Resources,
  options: ResourceOptions,
): Promise<Resources> {
  const { needs } = RECIPES[recipe];
  const pairs = needs.includes("pairs");
  const { lexicons: paths = [], clusters, vectors, negation = "positional" } = options;
  let resources = base;
  if (paths.length > 0 && !paths.includes("default")) resources = { ...resources, lexicons: [] };
  const negators = negation === "disregarding" ? [] : options.negators;
  resources = withWordLists(resources, { ...options, negators });
  if (!needs.includes("blind")) resources = { ...resources, blind: undefined };
  if (vectors !== undefined) {
    options.onProgress?.("Reading and clustering the vectors");
    resources = withOwnVectors(resources, await readVectors(vectors, resources.language));
  }
  for (const [index, path] of paths.entries()) {
    if (path === "default") continue;
    for await (const read of readLexicons(path, { base: usesBaseLexicon(negation), withoutPairs: !pairs })) {
      const lexicon = underStrategy(read, negation);
      const isTaken = resources.lexicons.some(({ name }) => name === lexicon.name);
      const name = isTaken ? `${lexicon.name} (${index + 1})` : lexicon.name;
      resources = withLexicon(resources, { ...lexicon, name }, { pairs });
    }
  }
  if (clusters !== undefined) resources = withClusters(resources, await readClusters(clusters));
  if (needs.includes("tagger")) resources = { tagger: await loadTagger(), ...resources };
  if (needs.includes("parser")) resources = { parser: await loadParser(), ...resources };
  return resources;
}
