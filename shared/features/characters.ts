import type { Tokens } from "../text/tokens.ts";

/** Whether a byte of UTF-8 continues a character. */
export function isContinuation(byte: number): boolean {
  return byte >> 6 === 2;
}

/** The offsets in `forms` at which a token's characters start, and then the one at which the token ends. */
export function characterBounds({ forms, offsets }: Tokens, index: number, inBytes: boolean): number[] {
  const bounds: number[] = [];
  for (let at = offsets[index]; at < offsets[index + 1]; at++) {
    if (inBytes || !isContinuation(forms[at])) bounds.push(at);
  }
  bounds.push(offsets[index + 1]);
  return bounds;
}
