import { files, nameOf, totalSize } from "../lexicon-jobs/local/file-store.ts";
import { Threads } from "../lexicon-jobs/local/threads.ts";
import { type Draw, type DrawTask, mergeDraws } from "../lexicon-jobs/sample/draw.ts";
import { isBlankSheet, sheetBytes } from "../lexicon-jobs/sample/sheet.ts";
import { InputError, option } from "../shared/errors.ts";
import { checkLanguage } from "../shared/languages/codes.ts";
import type { LanguageOption } from "../shared/model/model.ts";
import type { Progress } from "../shared/progress.ts";
import { describeFailures, type Failures } from "../shared/records/failures.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import { checkSampleSettings, type SampleSettings } from "../shared/sample/settings.ts";
import { protectInputs, tableFormatOf, writeOutput } from "./files/outputs.ts";
import { chunksOf, openFile } from "./files/record-files.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface SampleOptions extends ReadOptions, SampleSettings, LanguageOption {
  /** For an uncertain draw. By default the shipped one. */
  readonly model?: ModelSource;
  readonly threads?: number;
  readonly onProgress?: Progress;
}

export interface SampleReport {
  readonly drawn: number;
  /** The posts that could have been drawn: those with a text, and for an uncertain draw those that the model reads. */
  readonly eligible: number;
  readonly failures: Failures;
}

/** Draws posts from the input files, and writes them as a CSV or TSV sheet to label. It replaces only a blank sheet. */
export async function sample(
  inputs: readonly string[],
  output: string,
  options: SampleOptions = {},
): Promise<SampleReport> {
  const format = tableFormatOf(output, "csv");
  const language = options.language === undefined ? undefined : checkLanguage(options.language);
  const model = options.uncertain ? await loadModel(options.model) : undefined;
  const settings = checkSampleSettings(options, model);
  await protectInputs(output, inputs);
  await protectLabels(output);

  async function* tasks(): AsyncGenerator<DrawTask> {
    for await (const { chunk, layout } of chunksOf(inputs, (input) => openFile(input, options))) {
      options.onProgress?.(`${chunk.after.records} records read`);
      yield { chunk, layout, settings, language };
    }
  }
  const threads = new Threads(options.threads, await totalSize(inputs));
  if (model) threads.use(model);
  const draw = await mergeDraws(threads.map("draw", tasks()), settings.size).finally(() => threads.close());
  if (draw.eligible === 0) throw new InputError(whyEmpty(draw, inputs, settings));
  // Again, since the sheet may have been saved during a long run.
  await protectLabels(output);
  await writeOutput(output, [sheetBytes(draw, settings, format)]);
  return { drawn: draw.drawn.length, eligible: draw.eligible, failures: draw.failures };
}

async function protectLabels(path: string): Promise<void> {
  if (!(await files.size(path)) || (await isBlankSheet(files, path))) return;
  throw new InputError(`Will not overwrite ${path}, since it may hold labels. Choose another output, or delete it.`);
}

function whyEmpty({ failures }: Draw, inputs: readonly string[], { uncertain }: SampleSettings): string {
  const none = `There are no posts in ${inputs.map(nameOf).join(", ")}`;
  const cause = uncertain
    ? `${none} that the model reads. Choose another ${option("model")}, or leave out ${option("uncertain")}.`
    : `${none}.`;
  return failures.count > 0 ? `${cause} ${describeFailures(failures)}` : cause;
}
