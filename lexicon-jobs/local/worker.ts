import { createRequire } from "node:module";
import { isInputError } from "../../shared/errors.ts";
import { Model } from "../../shared/model/model.ts";
import { packageReader } from "./shipped-models.ts";
import { runStep, type StepName, type TaskOf, type ThreadState } from "./steps.ts";

// The pool has loaded this already, and an import would parse it again.
const { move, transferableSymbol, valueSymbol }: typeof import("piscina") = createRequire(import.meta.url)("piscina");

export interface Assignment {
  readonly name: StepName;
  readonly task: TaskOf<StepName>;
  /** In shared memory, and the same in every assignment of a pool. */
  readonly modelBytes?: Uint8Array;
}

const state: ThreadState = {};

/** The entry of a worker thread. A result's bytes are handed over, not copied. */
export default async function work({ name, task, modelBytes }: Assignment): Promise<unknown> {
  if (modelBytes && !state.model) {
    const readShipped = await packageReader();
    state.model ??= new Model(modelBytes, undefined, readShipped);
  }
  try {
    const result = await runStep(name, task, state);
    const buffers =
      typeof result === "object" && "output" in result && "buffer" in result.output ? [result.output.buffer] : [];
    return move({ [transferableSymbol]: buffers, [valueSymbol]: { result } } as never);
  } catch (error) {
    if (isInputError(error)) return { refusal: error.message };
    throw error;
  }
}
