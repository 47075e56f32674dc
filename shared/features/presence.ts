import { combine } from "../tables/hash.ts";
import type { Sink, TextGroup, WordGroup } from "./feature-group.ts";

/** Passes on each feature of a text once, however often it occurs. */
export class OnceSink implements Sink {
  private target!: Sink;
  /** A hash set with open addressing. A slot holds a feature and its text's number, so a new text needs no clearing. */
  private slots = new Int32Array(4096);
  private text = 0;
  private size = 0;

  /** Starts a new text. */
  over(target: Sink): this {
    this.target = target;
    this.text = (this.text + 1) | 0;
    this.size = 0;
    return this;
  }

  focus(first: number, last: number, weight: number): void {
    this.target.focus(first, last, weight);
  }

  add(feature: number, value: number): void {
    if (this.isNew(feature)) this.target.add(feature, value);
  }

  private isNew(feature: number): boolean {
    const { slots, text } = this;
    const mask = slots.length - 2;
    let slot = combine(0, feature) & mask;
    for (; slots[slot + 1] === text; slot = (slot + 2) & mask) if (slots[slot] === feature) return false;
    slots[slot] = feature;
    slots[slot + 1] = text;
    if (++this.size * 4 > slots.length) {
      this.slots = new Int32Array(4 * slots.length);
      this.size = 0;
      for (let at = 0; at < slots.length; at += 2) if (slots[at + 1] === text) this.isNew(slots[at]);
    }
    return true;
  }
}

/** Makes a group's features binary: each counts once in a text. That takes the whole text, so it cannot be compiled. */
export function presence(name: string, group: WordGroup | TextGroup): TextGroup {
  const once = new OnceSink();
  return {
    name,
    scope: "text",
    emit(tokens, sink) {
      once.over(sink);
      if (group.scope === "text") return group.emit(tokens, once);
      for (let index = 0; index < tokens.ownCount; index++) {
        once.focus(index, index, 1);
        group.emit(tokens, index, once);
      }
    },
  };
}
