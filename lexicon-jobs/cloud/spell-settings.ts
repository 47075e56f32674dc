import { spellOptions } from "../../shared/errors.ts";

/** A message with its options spelled as the keys that a bucket's user can set. */
export const spellAsSettings = (message: string): string =>
  spellOptions(
    message,
    (name, value) => `"${name}"${value === undefined ? "" : `: ${JSON.stringify(value)}`} in settings.json`,
  );
