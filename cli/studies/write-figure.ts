import { files } from "../../lexicon-jobs/local/file-store.ts";
import { protectFromEmptyResult } from "../../library/files/outputs.ts";
import type { Figure } from "../../shared/lexicon-study/plots.ts";

export async function writeFigure(path: string, figure: Figure): Promise<void> {
  const points = figure.series.flatMap((series) => series.points).filter(([, y]) => Number.isFinite(y));
  await protectFromEmptyResult(path, points.length, "The inputs give the figure no points.");
  // The charting library takes longer to load than most commands take to run.
  const { drawFigure } = await import("../../shared/lexicon-study/plots.ts");
  await files.put(path, Buffer.from(drawFigure(figure)));
}
