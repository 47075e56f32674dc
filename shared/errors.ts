/** A fault in what the user gave. Its message names the cause and the remedy, and needs no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** The library's name for the option that the message points to, if it points to one. */
  readonly option? = [...this.message.matchAll(QUOTED_OR_OPTION)].find(([, name]) => name)?.[1];
}

export type OptionValue = string | boolean;

/** An option in a message, as the library has it. The command line and the bucket each spell it their own way. */
export const option = (name: string, value?: OptionValue): string =>
  `\`${name}${value === undefined ? "" : `: ${JSON.stringify(value)}`}\``;

/** A user's value in quotes, which must stay as it is, or what `option` makes. */
const QUOTED_OR_OPTION = /"(?:[^"\\]|\\.)*"|(?<= )`([a-z][A-Za-z]*)(?:: ("(?:[^"\\]|\\.)*"|true|false))?`/g;

export function spellOptions(message: string, spell: (name: string, value?: OptionValue) => string): string {
  return message.replace(QUOTED_OR_OPTION, (found, name?: string, value?: string) =>
    name === undefined ? found : spell(name, value && JSON.parse(value)),
  );
}

/** Checks the name, because an error loses its class on the way out of a worker thread. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

/** A user's value, quoted and cut short enough for a message. */
export function quote(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

/** Users' values, or the first of many. */
export function listed(values: readonly string[]): string {
  const shown = values.slice(0, 30).map(quote).join(", ");
  return values.length > 30 ? `${shown}, …` : shown;
}

/** Runs the work, and puts the place before the message of any InputError that it throws. */
export function atPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isInputError(error) ? new InputError(`${place}: ${error.message}`) : error;
  }
}
