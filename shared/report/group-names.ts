import { type NamedTarget, TargetList } from "../model/targets/target-list.ts";
import { groupKeyOf } from "./group-counts.ts";
import { CROSS } from "./memberships.ts";

const targetIn = (group: string): string => group.split(CROSS)[0];

/** A misspelt name would otherwise vanish from the report. */
export function unmentionedOf(targets: readonly NamedTarget[], groups: readonly string[]): string[] {
  const found = new Set(groups.flatMap((group) => [group, targetIn(group)]).map(groupKeyOf));
  return TargetList.of(targets).names.filter((name) => !found.has(groupKeyOf(name)));
}

const wordsIn = (text: string): string[] => groupKeyOf(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Makes the test for a term that only repeats a group's name or its target's spellings, which explains nothing. */
export function ownTermsOf(group: string, targets: readonly NamedTarget[] = []): (term: string) => boolean {
  const name = targetIn(group);
  const spellings = targets.flatMap((each) =>
    typeof each !== "string" && each.name.trim() === name ? (each.spellings ?? []) : [],
  );
  const words = [...group.split(CROSS), ...spellings].map(wordsIn);
  const own = new Set(words.flatMap((some) => [...some, some.join("")]));
  return (term) => own.has(wordsIn(term.replace(/'s$/, "")).join("") || term);
}
