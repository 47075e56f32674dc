import { NEWLINE } from "../kernels/ascii.ts";
import { type ByteStream, HEAD_BYTES, peek } from "./byte-streams.ts";
import type { Preamble } from "./detect/table-layout.ts";

/** How long the bytes of a pipe wait for more, in milliseconds. */
export const PATIENCE = 200;

export interface Opened extends Preamble {
  from(offset: number): ByteStream;
  /** Where its bytes start in the file's text, if they are that text's own. */
  readonly offset?: number;
}

/** The first rows, whole. The same ones are judged however a file was delivered. */
export async function withHead(
  bytes: ByteStream,
  limit: number,
  rowEnd = NEWLINE,
): Promise<{ head: Buffer } & Pick<Opened, "from">> {
  // A document's opening bracket leaves an empty line.
  const endsRow = (latest: Buffer, length: number): boolean => latest.includes(rowEnd, length > latest.length ? 0 : 2);
  const { head, isWhole, from } = await peek(bytes, (latest, length) => length > limit || endsRow(latest, length));
  const isAll = isWhole || head.length < HEAD_BYTES;
  const end =
    head.indexOf(rowEnd, head.indexOf(rowEnd) + HEAD_BYTES) + 1 ||
    (isAll ? 0 : head.lastIndexOf(rowEnd) + 1) ||
    head.length;
  return { head: head.subarray(0, end), from };
}
