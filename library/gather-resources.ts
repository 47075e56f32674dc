import { RECIPES, type RecipeName } from "../shared/features/recipes.ts";
import { type Resources, withClusters, withLexicon } from "../shared/features/resources.ts";
import { type NegationStrategy, underStrategy, usesBaseLexicon } from "../shared/lexicon/negation-strategies.ts";
import { splitterOf } from "../shared/text/text-reader.ts";
import { loadParser, loadTagger } from "./files/load-syntax.ts";
import { readClusters } from "./files/read-clusters.ts";
import { readLexicons } from "./read-lexicon.ts";

export interface ResourceOptions {
  /** Paths of lexicons to use in place of the shipped ones, for which "default" stands. */
  readonly lexicons?: readonly string[];
  /** The path of word clusters in CMU's format, to use in place of the shipped ones. */
  readonly clusters?: string;
  /** For another language: the words that negate, and the function words, in place of the English ones. */
  readonly negators?: readonly string[];
  readonly stopWords?: readonly string[];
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
  const { lexicons: paths = [], clusters, negation = "positional" } = options;
  let resources = base;
  if (paths.length > 0 && !paths.includes("default")) resources = { ...resources, lexicons: [] };
  const { negators = negation === "disregarding" ? [] : undefined, stopWords } = options;
  const language = {
    ...resources.language,
    ...(negators && { negators: negators.flatMap(splitterOf(base.language)) }),
    ...(stopWords && { stopWords: stopWords.flatMap(splitterOf(base.language)) }),
  };
  // The blind words are English, and the papers' recipes have none.
  resources = { ...resources, language, blind: needs.includes("blind") && !negators ? resources.blind : undefined };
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
