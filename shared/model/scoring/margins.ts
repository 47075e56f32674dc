/** How a kind of model gets from analysed tokens to each class's margin. */
export interface Margins {
  /** What every text's margins have besides. */
  readonly bias: ArrayLike<number>;
  /** Works on the batch's texts from `first` to `end`. It may pass over those that are not read. */
  sum(first: number, end: number, isRead: Uint8Array): void;
  /** Once for each text. The next call overwrites them. */
  take(text: number): Float64Array;
}
