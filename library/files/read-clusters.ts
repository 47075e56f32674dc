import { InputError } from "../../shared/errors.ts";
import { parseClusters } from "../../shared/lexicon/lexicon-file.ts";
import { clusterFile } from "./lexicon-files.ts";
import { readText } from "./record-files.ts";

/** Each word's cluster, from a file in the format of CMU's Brown clusters or from its folder. */
export async function readClusters(path: string): Promise<Map<string, string>> {
  const file = await clusterFile(path);
  const clusters = parseClusters(file, await readText(file));
  if (clusters.size === 0) throw new InputError(`${path} has no clusters. Give lines of a cluster, a tab and a word.`);
  return clusters;
}
