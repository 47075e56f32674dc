import { isInputError } from "../../shared/errors.ts";
import type { Model } from "../../shared/model/model.ts";
import type { Layout } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import type { Sheet } from "../../shared/report/labels/sheet.ts";
import type { ReportSettings } from "../../shared/report/settings.ts";
import { TextSample } from "../../shared/report/text-sample.ts";
import { planDetails } from "../detail-settings.ts";
import { mapInOrder } from "../in-order.ts";
import type { RenderedReport } from "../report/render.ts";
import { DateReader, mergeSummaries, type ReportSummary, summariseChunk } from "../report/summarise-chunk.ts";
import { getJson, type Store } from "../store.ts";
import { spellAsSettings } from "./spell-settings.ts";
import { mergeSamples, putSample, type SampleIndex } from "./stored-samples.ts";

export interface ReportPlan {
  readonly settings: ReportSettings;
  readonly sheet?: Sheet;
}

type StoredSummary = Omit<ReportSummary, "sample"> & { readonly sample: SampleIndex };

/** A sheet may be of an earlier upload, and that must not cost the job its output. */
export function noteOnLabels(error: unknown): string {
  if (!isInputError(error)) throw error;
  return `No labels correct the report. ${spellAsSettings(error.message)}`;
}

/** Stores what a report needs of one shard, beside its annotated part. */
export async function putSummary(
  store: Store,
  part: string,
  model: Model,
  chunks: readonly Chunk[],
  layout: Layout,
  { settings, sheet }: ReportPlan,
): Promise<void> {
  const [dates, details] = [new DateReader(settings), planDetails(model, settings)];
  function* summaries(): Generator<ReportSummary> {
    for (const chunk of chunks) yield summariseChunk(model, { chunk, layout, settings, details, sheet }, dates);
  }
  const summary = await mergeSummaries(summaries(), settings);
  const sample = await putSample(store, `${part}.sample`, summary.sample);
  await store.put(`${part}.summary`, Buffer.from(JSON.stringify({ ...summary, sample } satisfies StoredSummary)));
}

/** Merges the parts' summaries into a page, with its numbers beside it. Returns the page's key, and why any labels went unused. */
export async function putReport(
  store: Store,
  stem: string,
  parts: readonly string[],
  model: Model,
  inputName: string,
  { settings, sheet }: ReportPlan,
): Promise<{ key: string; note?: string }> {
  // Loaded here, since only one step of a job needs the charting library.
  const { renderReport } = await import("../report/render.ts");
  const summary = await mergeParts(store, parts, settings);
  const render = (labels?: Sheet): RenderedReport => renderReport(summary, model, [inputName], settings, labels);
  let [rendered, note]: [RenderedReport?, string?] = [];
  try {
    rendered = render(sheet);
  } catch (error) {
    [note, rendered] = [noteOnLabels(error), render()];
  }
  const { html, json, csv } = rendered;
  await store.put(`${stem}.summary.json`, json);
  await store.put(`${stem}.summary.csv`, csv);
  await store.put(`${stem}.report.html`, html);
  return { key: `${stem}.report.html`, note };
}

async function mergeParts(store: Store, parts: readonly string[], settings: ReportSettings): Promise<ReportSummary> {
  const indexes: SampleIndex[] = [];
  async function* withoutSamples(): AsyncGenerator<ReportSummary> {
    for await (const stored of mapInOrder(parts, 16, (part) => getJson<StoredSummary>(store, `${part}.summary`))) {
      indexes.push(stored.sample);
      yield { ...stored, sample: new TextSample().stored };
    }
  }
  const summary = await mergeSummaries(withoutSamples(), settings);
  return { ...summary, sample: await mergeSamples(store, indexes) };
}
