import { cpus } from "node:os";

const BENCHMARKS = [
  "accuracy",
  "confidence",
  "targets",
  "peers",
  "tokens",
  "languages",
  "other-languages",
  "annotate",
  "kinds",
  "library",
  "details",
  "lexicon",
  "solver",
  "classes",
  "vectors",
  "serve",
  "recipes",
  "syntax",
  "behaviour",
  "phrases",
  "adaptation",
  "your-language",
  "sampling",
  "promotion",
  "best-worst",
  "shares",
  "labels",
  "formats",
  "report",
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS;
if (!chosen.every((name) => BENCHMARKS.includes(name))) {
  console.error(`Choose from ${BENCHMARKS.join(", ")}.`);
  process.exit(1);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) await import(`./${name}.ts`);
