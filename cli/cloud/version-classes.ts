import { type Bucket, fetchJson } from "../../lexicon-jobs/cloud/bucket.ts";
import { metricsKey, SHIPPED } from "../../lexicon-jobs/cloud/model-versions.ts";
import { LABELS, type Label } from "../../shared/labels.ts";

interface Recorded {
  readonly classes?: readonly Label[];
}

/** A metrics.json that names no classes is from a release that trained only sentiments. */
export const classesIn = ({ classes = LABELS }: Recorded): readonly Label[] => classes;

/**
 * Read from the version's metrics, which spares downloading the model. Undefined if it has none, as when it was uploaded
 * by hand, or if they are damaged, which must not stand in the way of a rollback.
 */
export async function classesOfVersion(bucket: Bucket, id: string): Promise<readonly Label[] | undefined> {
  if (id === SHIPPED) return LABELS;
  try {
    const { value: metrics } = await fetchJson<Recorded>(bucket, metricsKey(id));
    return metrics && classesIn(metrics);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
