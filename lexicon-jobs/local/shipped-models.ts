import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ReadShipped, shippedReader } from "../../shared/model/language-models.ts";
import { explainFileError } from "./file-errors.ts";
import { packageFile } from "./package-file.ts";

/** Reads the models that lie beside the English one. */
export const readerBeside = (english: string): Promise<ReadShipped> =>
  shippedReader((file) => {
    const path = join(dirname(english), file);
    try {
      return readFileSync(path);
    } catch (error) {
      throw explainFileError(error, "read", path);
    }
  });

/** Those of the package. A bundle that was made without the package's files has none. */
export async function packageReader(): Promise<ReadShipped | undefined> {
  try {
    return await readerBeside(packageFile("#models/english.model"));
  } catch {
    return undefined;
  }
}
