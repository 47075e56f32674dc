export interface ExamplePost {
  readonly text: string;
  /** The probability of the label that it got. */
  readonly probability: number;
}

const SHOWN = 4;

/** Longer posts would fill the page. */
export const LONGEST_EXAMPLE = 600;

/** Whether a post would be among a label's clearest, so that most texts need never be decoded. */
export const isClearer = (examples: readonly ExamplePost[], probability: number): boolean =>
  examples.length < SHOWN || probability > examples[SHOWN - 1].probability;

/** The clearest of both, without repeats. */
export function clearestOf(earlier: readonly ExamplePost[], later: readonly ExamplePost[]): ExamplePost[] {
  const fresh = later.filter(({ text }) => earlier.every((example) => example.text !== text));
  return [...earlier, ...fresh].sort((a, b) => b.probability - a.probability).slice(0, SHOWN);
}
