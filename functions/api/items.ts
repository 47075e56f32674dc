import { isInputError } from "../../shared/errors.ts";
import { LIMITS, TEXT_TOO_LONG } from "../../shared/limits.ts";
import { Id, TextWithId } from "./requests.ts";

interface Sound {
  readonly text: string;
  readonly target?: string;
}

/** One of a request's texts, or what is wrong with it. These errors quote nothing, which keeps the answer's size bounded. */
export type Item = { readonly id?: Id } & (Sound | { readonly error: string });

const NOT_AN_ITEM = 'An item must be a string, or {"id": "...", "text": "...", "target": "..."} with no other field.';
const NOT_AN_ID = `An id must be a string of up to ${LIMITS.idBytes} bytes, or an integer below 2^53. Send a larger one as a string.`;

const OptionalId = Id.optional();

export function itemOf(given: unknown): Item {
  if (typeof given === "string") return withinLimit(given);
  const { data: id, success: isId } = OptionalId.safeParse((given as { id?: unknown } | null)?.id);
  if (!isId) return { error: NOT_AN_ID };
  const { data } = TextWithId.safeParse(given);
  return data ? withinLimit(data.text, id, data.target) : { id, error: NOT_AN_ITEM };
}

export const soundOf = (items: readonly Item[]): Sound[] => items.filter((item) => "text" in item);

function withinLimit(text: string, id?: Id, target?: string): Item {
  return Buffer.byteLength(text) > LIMITS.textBytes ? { id, error: TEXT_TOO_LONG } : { id, text, target };
}

/** The work's result, or what is wrong with its input. */
export function orError<T>(work: () => T): T | { error: string } {
  try {
    return work();
  } catch (error) {
    if (isInputError(error)) return { error: error.message };
    throw error;
  }
}
