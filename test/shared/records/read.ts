import { openRecords } from "../../../shared/records/open-records.ts";
import { RecordReader } from "../../../shared/records/read/record-reader.ts";

export async function* inPieces(content, size = 65_536) {
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export async function recordsOf(layout, chunks) {
  const records = [];
  for await (const chunk of chunks) {
    for (const record = new RecordReader(layout, chunk); record.next(); ) {
      const { id } = record;
      const cellAs = (name, column) => (column >= 0 ? { [name]: record.cells.string(column) } : {});
      const post = {
        id,
        text: record.error ? "" : record.text,
        ...cellAs("group", layout.groups?.[0]),
        ...cellAs("time", layout.time),
      };
      records.push(record.error ? { id, error: record.locate(record.error) } : post);
    }
  }
  return records;
}

export async function read(name, content, options = {}, pieceSize = undefined) {
  const { layout, chunks } = await openRecords(name, inPieces(content, pieceSize), options);
  return recordsOf(layout, chunks());
}
