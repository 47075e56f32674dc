/** A fault in what the user gave. Its message names the cause and the remedy, and needs no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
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
