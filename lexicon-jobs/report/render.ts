import type { Model } from "../../shared/model/model.ts";
import { csvOf } from "../../shared/report/csv.ts";
import { type Findings, findingsOf } from "../../shared/report/findings.ts";
import type { Sheet } from "../../shared/report/labels/sheet.ts";
import { pageOf } from "../../shared/report/page/page.ts";
import type { ReportSettings } from "../../shared/report/settings.ts";
import type { ReportSummary } from "../../shared/report/summary.ts";
import { jsonBytes } from "../store.ts";

export type RenderedReport = { readonly findings: Findings } & Readonly<Record<"html" | "json" | "csv", Uint8Array>>;

/** The last step of a report: its three files, given the model and the settings that made the summary. */
export function renderReport(
  summary: ReportSummary,
  model: Model,
  inputNames: readonly string[],
  settings: ReportSettings,
  sheet?: Sheet,
): RenderedReport {
  const findings = findingsOf(summary, model, inputNames, settings, sheet);
  return {
    findings,
    html: Buffer.from(pageOf(findings)),
    json: jsonBytes(findings),
    csv: csvOf(findings),
  };
}
