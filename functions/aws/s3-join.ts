import {
  AbortMultipartUploadCommand,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  type S3Client,
  UploadPartCommand,
  UploadPartCopyCommand,
} from "@aws-sdk/client-s3";
import type { Entry } from "../../lexicon-jobs/cloud/bucket.ts";
import { collect, mapAll, mapInOrder } from "../../lexicon-jobs/in-order.ts";
import { getBytes, type Store } from "../../lexicon-jobs/store.ts";

/** What joining needs of a bucket. */
interface S3Store extends Store {
  readonly client: S3Client;
  readonly name: string;
  target(key: string): { Bucket: string; Key: string };
  require<T>(key: string, request: () => Promise<T>): Promise<T>;
}

type Piece = Pick<Entry, "key" | "size">;

/** Every part but the last must be this large. */
const LEAST_PART_BYTES = 5 * 2 ** 20;
/** It leaves some of the client's 50 sockets to the report, which is merged meanwhile. */
export const PARTS_AT_ONCE = 32;

/** S3 copies the pieces itself. Only those too small to be a part pass through this process, with their neighbours. */
export async function joinObjects(bucket: S3Store, key: string, pieces: readonly Piece[]): Promise<void> {
  const { client, name } = bucket;
  const download = async (group: readonly Piece[]): Promise<Buffer> =>
    Buffer.concat(await mapAll(group, (piece) => getBytes(bucket, piece.key)));
  const groups = groupIntoParts(pieces.filter(({ size }) => size > 0));
  if (groups.length <= 1) return bucket.put(key, await download(pieces));

  const { UploadId } = await client.send(new CreateMultipartUploadCommand(bucket.target(key)));
  const upload = { Bucket: name, Key: key, UploadId };
  try {
    const uploads = mapInOrder(groups.entries(), PARTS_AT_ONCE, async ([index, group]) => {
      const part = { ...upload, PartNumber: index + 1 };
      const CopySource = `${name}/${group[0].key.split("/").map(encodeURIComponent).join("/")}`;
      const copy = () => client.send(new UploadPartCopyCommand({ ...part, CopySource }));
      const result =
        group.length === 1
          ? (await bucket.require(group[0].key, copy)).CopyPartResult
          : await client.send(new UploadPartCommand({ ...part, Body: await download(group) }));
      return { PartNumber: part.PartNumber, ETag: result?.ETag };
    });
    const Parts = await collect(uploads);
    await client.send(new CompleteMultipartUploadCommand({ ...upload, MultipartUpload: { Parts } }));
  } catch (error) {
    // If this fails too, the bucket's lifecycle clears the parts.
    await client.send(new AbortMultipartUploadCommand(upload)).catch(() => {});
    throw error;
  }
}

function groupIntoParts(pieces: readonly Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  let size = LEAST_PART_BYTES;
  for (const piece of pieces) {
    if (size >= LEAST_PART_BYTES) {
      groups.push([]);
      size = 0;
    }
    groups[groups.length - 1].push(piece);
    size += piece.size;
  }
  return groups;
}
