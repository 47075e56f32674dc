import { files, nameOf } from "../lexicon-jobs/local/file-store.ts";
import type { NamedTarget } from "../shared/model/targets/target-list.ts";
import { readTargetTable } from "../shared/model/targets/target-table.ts";

/** Reads a table with a name on each row, and its other spellings in the cells that follow. */
export const readTargets = (path: string): Promise<NamedTarget[]> => readTargetTable(nameOf(path), files.read(path));
