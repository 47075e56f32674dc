import { planDetails } from "../lexicon-jobs/detail-settings.ts";
import { files, nameOf, totalSize } from "../lexicon-jobs/local/file-store.ts";
import { Threads } from "../lexicon-jobs/local/threads.ts";
import { putTogether } from "../lexicon-jobs/report/put-together.ts";
import type { SummariseTask } from "../lexicon-jobs/report/summarise-chunk.ts";
import { InputError, option } from "../shared/errors.ts";
import type { Progress } from "../shared/progress.ts";
import { describeFailures } from "../shared/records/failures.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import type { Findings } from "../shared/report/findings.ts";
import { readSheet } from "../shared/report/labels/sheet.ts";
import { describeUnknown } from "../shared/report/remarks.ts";
import { SeenTexts, textKeysOf } from "../shared/report/repeats.ts";
import { checkSettings, type ReportSettings } from "../shared/report/settings.ts";
import { TextSample } from "../shared/report/text-sample.ts";
import { protectFromEmptyResult, protectInputs } from "./files/outputs.ts";
import { chunksOf, openFile } from "./files/record-files.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface ReportOptions extends ReadOptions, ReportSettings {
  /** By default the shipped one. */
  readonly model?: ModelSource;
  /** The path of a random sample from `sample`, with people's labels. It corrects the shares. */
  readonly labels?: string;
  readonly threads?: number;
  readonly onProgress?: Progress;
}

/** The paths of the page and of its numbers. Without ".summary", posts.html would replace the user's posts.csv. */
export function reportPaths(output: string): Record<"html" | "json" | "csv", string> {
  const stem = output.replace(/\.html?$/i, "");
  if (stem === output) throw new InputError(`A report is a web page. End the name ${output} in .html.`);
  return { html: output, json: `${stem}.summary.json`, csv: `${stem}.summary.csv` };
}

/** Scores every post of the input files, and writes NAME.html, NAME.summary.json and NAME.summary.csv, all or none. */
export async function report(
  inputs: readonly string[],
  output: string,
  options: ReportOptions = {},
): Promise<Findings> {
  const settings = checkSettings(options);
  const { labels, labelMap } = options;
  const paths = reportPaths(output);
  for (const path of Object.values(paths))
    await protectInputs(path, labels === undefined ? inputs : [...inputs, labels]);
  const threads = new Threads(options.threads, await totalSize(inputs));
  try {
    // Loaded here, since their libraries would slow the start of everything else.
    const { mergeSummaries, REPORT_CHUNK_BYTES } = await import("../lexicon-jobs/report/summarise-chunk.ts");
    const model = await loadModel(options.model);
    const details = planDetails(model, settings);
    threads.use(model);
    const sheet =
      labels === undefined
        ? undefined
        : await readSheet((reading) => openFile(labels, reading), model.data.classes, labelMap);
    const [sample, seen] = [new TextSample(), settings.distinct ? new SeenTexts() : undefined];
    async function* tasks(): AsyncGenerator<SummariseTask> {
      for await (const { chunk, layout } of chunksOf(inputs, (input) => openFile(input, options), REPORT_CHUNK_BYTES)) {
        options.onProgress?.(`${chunk.after.records} records read`);
        const repeats = seen?.markRepeats(textKeysOf(chunk, layout));
        yield { chunk, layout, settings, details, sheet, repeats, ceiling: sample.ceiling };
      }
    }
    const summary = await mergeSummaries(threads.map("summarise", tasks()), settings, sample);
    const { renderReport } = await import("../lexicon-jobs/report/render.ts");
    const rendered = renderReport(summary, model, inputs.map(nameOf), settings, sheet);
    if (rendered.findings.overall.posts === 0) await checkEmptyReport(rendered.findings, Object.values(paths));
    await putTogether(
      files,
      (["html", "json", "csv"] as const).map((format) => [paths[format], rendered[format]]),
    );
    return rendered.findings;
  } finally {
    await threads.close();
  }
}

/** Refuses a report without a single labelled post if its input was unreadable, or if it would replace an earlier one. */
async function checkEmptyReport(findings: Findings, paths: readonly string[]): Promise<void> {
  const { overall, languages, failures } = findings;
  if (failures.count > 0 && languages.length === 0) throw new InputError(describeFailures(failures));
  const cause = overall.unknown > 0 ? `Every post is unknown: ${describeUnknown(findings)}.` : "There are no posts.";
  const remedy =
    languages.length > 0
      ? ` Choose a ${option("model")} that reads them, or correct their language with ${option("language")}.`
      : "";
  for (const path of paths) await protectFromEmptyResult(path, overall.posts, cause + remedy);
}
