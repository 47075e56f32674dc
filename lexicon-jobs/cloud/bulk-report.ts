import type { Model } from "../../shared/model/model.ts";
import type { Layout } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import type { ReportSettings } from "../../shared/report/settings.ts";
import { mapInOrder } from "../in-order.ts";
import { DateReader, mergeSummaries, type ReportSummary, summariseChunk } from "../report/summarise-chunk.ts";
import { getJson, type Store } from "../store.ts";

/** Stores what a report needs of one shard, beside its annotated part. */
export async function putSummary(
  store: Store,
  part: string,
  model: Model,
  chunks: readonly Chunk[],
  layout: Layout,
  settings: ReportSettings,
): Promise<void> {
  const dates = new DateReader(settings);
  function* summaries(): Generator<ReportSummary> {
    for (const chunk of chunks) yield summariseChunk(model, { chunk, layout, settings }, dates);
  }
  await store.put(`${part}.summary`, Buffer.from(JSON.stringify(await mergeSummaries(summaries(), settings))));
}

/** Merges the parts' summaries into a page, with its numbers beside it. Returns the page's key. */
export async function putReport(
  store: Store,
  stem: string,
  parts: readonly string[],
  model: Model,
  inputName: string,
  settings: ReportSettings,
): Promise<string> {
  const summaries = mapInOrder(parts, 8, (part) => getJson<ReportSummary>(store, `${part}.summary`));
  // Loaded here, since only one step of a job needs the charting library.
  const { renderReport } = await import("../report/render.ts");
  const { html, json, csv } = renderReport(await mergeSummaries(summaries, settings), model, [inputName], settings);
  await store.put(`${stem}.summary.json`, json);
  await store.put(`${stem}.summary.csv`, csv);
  await store.put(`${stem}.report.html`, html);
  return `${stem}.report.html`;
}
