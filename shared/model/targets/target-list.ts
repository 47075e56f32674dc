import { InputError, option, quote } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { digestOf, Pieces } from "../../text/name-pieces.ts";
import type { Span } from "./target-scorer.ts";

/** Whom or what an opinion may be about: a name, alone or with its other spellings. */
export type NamedTarget = string | { readonly name: string; readonly spellings?: readonly string[] };

export interface Mention extends Span {
  /** The target's, whichever spelling the text has. */
  readonly name: string;
}

/** A tree of spellings, with a piece on each branch. */
interface Node {
  name?: string;
  next?: Map<string, Node>;
}

const SIGNED = /^[@#$]./;
/** How much of a list is compared with what it held before. All of it would take time that grows with the list. */
const COMPARED = 64;
const prepared = new WeakMap<readonly NamedTarget[], { given: readonly NamedTarget[]; list: TargetList }>();
const pieces = new Pieces();

/** Finds the mentions of targets, in time that does not depend on how many targets there are. */
export class TargetList {
  /** Each target once, in the order given. */
  readonly names: readonly string[];
  private readonly root: Node = {};
  /** The names, by their spellings as a handle or a hashtag has them. */
  private readonly runTogether = new Map<string, string>();
  /** Those of every piece that can start a mention. */
  private readonly digests = new Set<number>();

  /** Prepares a list on its first use. */
  static of(targets: readonly NamedTarget[]): TargetList {
    if (!Array.isArray(targets)) throw new InputError(`Give ${option("targets")} as a list of names.`);
    const known = prepared.get(targets);
    if (known && looksUnchanged(known.given, targets)) return known.list;
    const list = new TargetList(targets);
    prepared.set(targets, { given: [...targets], list });
    return list;
  }

  constructor(targets: readonly NamedTarget[]) {
    const entries = targets.map(checkTarget);
    // Names come first, so that two which differ only in letter case are one target.
    const names = entries.map(({ name }) => this.add(name, name));
    for (const [at, { spellings }] of entries.entries()) {
      for (const spelling of spellings) {
        const owner = this.add(spelling, names[at]);
        if (owner === names[at]) continue;
        throw new InputError(
          `${quote(spelling)} stands for both ${quote(owner)} and ${quote(names[at])}. Keep it for one of them.`,
        );
      }
    }
    this.names = [...new Set(names)];
  }

  /** The name of the target that the whole of this spelling mentions, if any. */
  nameOf(spelling: string): string | undefined {
    const { count } = pieces.read(spelling);
    const match = count > 0 ? this.longestAt(0) : undefined;
    return match?.end === count ? match.name : undefined;
  }

  /** In order, and never overlapping: the longest spelling wins. Those of `also` are found too. */
  mentionsIn(text: string, also?: TargetList): Mention[] {
    const { count, starts, ends } = pieces.read(text);
    const mentions: Mention[] = [];
    for (let at = 0; at < count; at++) {
      const own = this.longestAt(at);
      const other = also?.longestAt(at);
      const match = other && other.end >= (own?.end ?? at) ? other : own;
      if (!match) continue;
      mentions.push({ name: match.name, from: starts[at], to: ends[match.end - 1] });
      at = match.end - 1;
    }
    return mentions;
  }

  /** Returns the name that the spelling now stands for, which is an earlier one if it had one. */
  private add(spelling: string, name: string): string {
    const keys = keysOf(spelling);
    let node = this.root;
    for (const key of keys) {
      node.next ??= new Map();
      if (!node.next.has(key)) node.next.set(key, {});
      node = node.next.get(key) as Node;
    }
    node.name ??= name;
    // Marks at the end stay, so that "#C" is no mention of "C++".
    const joined = keys.join("").replace(/[^\p{L}\p{M}\p{N}]+(?=[\p{L}\p{N}])/gu, "");
    if (keys.length > 1 && !SIGNED.test(keys[0]) && !this.runTogether.has(joined))
      this.runTogether.set(joined, node.name);
    this.digests.add(digestOf(keys[0])).add(digestOf(joined));
    return node.name;
  }

  /** The longest spelling that starts at one of the pieces, and the index of the piece after it. */
  private longestAt(start: number): { name: string; end: number } | undefined {
    if (!this.digests.has(pieces.digests[start])) return undefined;
    const key = pieces.keyAt(start);
    const isSigned = SIGNED.test(key);
    let name: string | undefined;
    let end = start;
    for (const first of isSigned ? [key, key.slice(1)] : [key]) {
      let node = this.root.next?.get(first);
      for (let at = start + 1; node; node = node.next?.get(pieces.keyAt(at++))) {
        if (node.name === undefined || at <= end) continue;
        name = node.name;
        end = at;
      }
    }
    if (name !== undefined) return { name, end };
    if (isSigned) name = this.runTogether.get(key.slice(1).replace(/(?<=[^_])_(?=[^_])/g, ""));
    return name === undefined ? undefined : { name, end: start + 1 };
  }
}

function looksUnchanged(before: readonly NamedTarget[], now: readonly NamedTarget[]): boolean {
  for (let at = Math.min(now.length, COMPARED) - 1; at >= 0; at--) if (before[at] !== now[at]) return false;
  return before.length === now.length;
}

function checkTarget(target: NamedTarget): { name: string; spellings: readonly string[] } {
  const { name, spellings = [] } = typeof target === "string" ? { name: target } : { ...target };
  if (typeof name === "string" && Array.isArray(spellings) && spellings.every((each) => typeof each === "string"))
    return { name: name.trim(), spellings };
  throw new InputError("A target must be a name, or an object with a name and a list of other spellings.");
}

function keysOf(spelling: string): string[] {
  const isShort = spelling.length <= LIMITS.targetCharacters;
  const keys: string[] = [];
  for (const count = isShort ? pieces.read(spelling).count : 0; keys.length < count; )
    keys.push(pieces.keyAt(keys.length));
  if (!isShort || keys.length > LIMITS.targetWords) {
    throw new InputError(
      `The target ${quote(spelling)} is past the limit of ${LIMITS.targetCharacters} characters, or ${LIMITS.targetWords} words and marks. Give a name.`,
    );
  }
  if (keys.length === 0) throw new InputError("A target's name or spelling is empty. Give one, or leave it out.");
  return keys;
}
