import { withCapacity } from "../tables/grow.ts";
import { PADDING, type Words } from "./words.ts";

export const SHIFT = 0;
/** The top of the stack becomes a dependent of the next word. */
export const LEFT = 1;
/** The top of the stack becomes a dependent of the word under it. */
export const RIGHT = 2;
export const MOVE_COUNT = 3;

/** The place of a word that is not there. Like all the padding, it is 0 in every array. */
const NONE = 0;

const BY_PLACE = [
  "stack",
  "tags",
  "heads",
  "relations",
  "leftmost",
  "secondLeftmost",
  "rightmost",
  "secondRightmost",
] as const;

/**
 * A parse in progress, in the arc-hybrid system (Kuhlmann et al. 2011). Words go by their places in `Words`.
 * The root stands after the last word and may take several dependents, as a post may have several sentences.
 */
export class ParseState {
  words!: Words;
  /** The place of the first word that has not been shifted. */
  next = 0;
  root = 0;
  depth = 0;
  stack = new Int32Array(0);
  /** Tags and relations are one more than their indexes. */
  tags = new Int32Array(0);
  heads = new Int32Array(0);
  relations = new Int32Array(0);
  // Each word's outermost dependents so far.
  leftmost = new Int32Array(0);
  secondLeftmost = new Int32Array(0);
  rightmost = new Int32Array(0);
  secondRightmost = new Int32Array(0);

  start(words: Words, tags: Uint8Array): void {
    const length = words.count + 2 * PADDING + 1;
    for (const name of BY_PLACE) this[name] = withCapacity(this[name], length).fill(0, 0, length);
    for (let index = 0; index < words.count; index++) this.tags[index + PADDING] = tags[index] + 1;
    this.words = words;
    this.next = PADDING;
    this.root = words.count + PADDING;
    this.depth = 0;
  }

  /** The word that many below the top of the stack. */
  stacked(below: number): number {
    return below < this.depth ? this.stack[this.depth - 1 - below] : NONE;
  }

  /** A bit for each move that can be made. With none, the parse is complete. */
  get allowed(): number {
    return (+(this.next < this.root) << SHIFT) | (+(this.depth > 0) << LEFT) | (+(this.depth > 1) << RIGHT);
  }

  shift(): void {
    this.stack[this.depth++] = this.next++;
  }

  /** The head that LEFT or RIGHT would give the top of the stack. */
  headBy(move: number): number {
    return move === LEFT ? this.next : this.stacked(1);
  }

  attach(head: number, relation: number): void {
    const dependent = this.stack[--this.depth];
    const outermost = dependent < head ? this.leftmost : this.rightmost;
    (dependent < head ? this.secondLeftmost : this.secondRightmost)[head] = outermost[head];
    outermost[head] = dependent;
    this.heads[dependent] = head;
    this.relations[dependent] = relation + 1;
  }
}
