/** How a kind of model gets from analysed tokens to each class's margin. */
export interface Margins {
  /** What every text's margins have besides. */
  readonly bias: ArrayLike<number>;
  /** Works on the batch's texts from `first` to `end`. */
  sum(first: number, end: number): void;
  /** Once for each text. The next call overwrites them. */
  take(text: number): Float64Array;
}
