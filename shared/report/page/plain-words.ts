import { spellOptions } from "../../errors.ts";

/** A page is made to be sent on, and the folders of its inputs are nobody else's business. */
export const fileNameOf = (path: string): string => path.replace(/^.*[/\\]/s, "");

/**
 * A message about a record, for a reader who may use the command, the library or a bucket: its options are in plain
 * words, and the input that it starts with has lost its folders.
 */
export function inPlainWords(message: string, inputs: readonly string[]): string {
  const path = inputs.find((input) => message.startsWith(input)) ?? "";
  return spellOptions(fileNameOf(path) + message.slice(path.length), (name, value) => {
    const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
    return `the ${words} setting${value === undefined ? "" : ` “${value}”`}`;
  });
}
