/** How many records could not be read, and what was wrong with the first. */
export interface Failures {
  readonly count: number;
  readonly first?: string;
  /** Records that are sound but are not posts, such as a stream's notices of deletion. */
  readonly notices?: number;
  /** Rows that were passed over, since they have no label yet or one that is skipped. */
  readonly unlabelled?: number;
}

export const NO_FAILURES: Failures = { count: 0 };

export function addFailures(earlier: Failures, later: Failures): Failures {
  const sum = { count: earlier.count + later.count, first: earlier.first ?? later.first };
  const [notices, unlabelled] = (["notices", "unlabelled"] as const).map(
    (kind) => (earlier[kind] ?? 0) + (later[kind] ?? 0),
  );
  return { ...sum, ...(notices > 0 && { notices }), ...(unlabelled > 0 && { unlabelled }) };
}

/** One more, of which `problem` names the place and the fault. */
export const withFailure = (failures: Failures, problem: string): Failures =>
  addFailures(failures, { count: 1, first: problem });

export function describeFailures({ count, first }: Failures): string {
  return count === 1
    ? `1 record could not be read. ${first}`
    : `${count} records could not be read. The first: ${first}`;
}
