import { readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import Papa from "papaparse";
import { loadModel } from "../../library/index.ts";
import { report, reportPaths } from "../../library/report.ts";
import { fileWith, freshPath } from "../support/files.ts";

const model = await loadModel();

export const csvWith = (rows, name = "posts.csv") => fileWith(name, Papa.unparse(rows));

/** A report on a file or several, with its three files read back. */
export async function reportOn(inputs, options = {}) {
  const output = freshPath("out.html");
  const findings = await report([inputs].flat(), output, { model, ...options });
  const [html, json, csv] = Object.values(reportPaths(output)).map((path) => readFileSync(path, "utf8"));
  const page = parseHTML(html).document;
  const texts = (selector) => [...page.querySelectorAll(selector)].map(({ textContent }) => textContent);
  return { findings, html, page, texts, json: JSON.parse(json), rows: Papa.parse(csv, { header: true }).data };
}
