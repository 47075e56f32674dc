import { CONTEXT, HASH, LEARN, READ, TEXT, WRITE } from "./compiled.ts";

export const PAGE_BYTES = 65_536;

/** The first page of a kernel's memory holds its own constants. */
export const FIRST_FREE_BYTE = PAGE_BYTES;

type Kernels<Name extends string> = Record<Name, (...numbers: number[]) => number>;

export type LearnKernels = Kernels<"learnWord" | "multiplyRow" | "addRow">;
export type ContextKernels = Kernels<
  | "pool"
  | "unpool"
  | "readOut"
  | "multiply"
  | "multiplyEach"
  | "widen"
  | "addTimes"
  | "keepWhere"
  | "drop"
  | "pack"
  | "descend"
>;
export type ReadKernels = Kernels<"listPlaces" | "signFrom" | "plainEnd" | "mayPassOn" | "firstHash" | "secondHash">;
export type WriteKernels = Kernels<"csvCell" | "tsvCell" | "jsonString" | "integer" | "fragment" | "numbers">;
export type TextKernels = Kernels<
  | "tokenize"
  | "hashForm"
  | "replaceKeys"
  | "valueByKey"
  | "joinWords"
  | "rulesMet"
  | "addRows"
  | "fillFilter"
  | "endText"
  | "analyse"
  | "keyBigrams"
  | "identify"
  | "keyLetters"
  | "sumCompiledRows"
  | "poolTexts"
  | "unpool"
>;

function compile(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}

const textModule = compile(TEXT);
const writeModule = compile(WRITE);

/** Copied, because V8 finds the properties of an exports object the slow way. */
function exportsOf<Exports>(module: WebAssembly.Module, imports: WebAssembly.Imports): Exports {
  return Object.fromEntries(Object.entries(new WebAssembly.Instance(module, imports).exports)) as Exports;
}

/**
 * The functions of learn/index.as.ts, which `npm run build` compiles, working on the given memory.
 * @internal Only the DOM's types declare WebAssembly, and a user of the package may not have them.
 */
export function learnKernels(memory: WebAssembly.Memory): LearnKernels {
  return exportsOf(compile(LEARN), { env: { memory } });
}

/** Those of context/index.as.ts. @internal */
export function contextKernels(memory: WebAssembly.Memory): ContextKernels {
  return exportsOf(compile(CONTEXT), { env: { memory } });
}

/** Those of hash/index.as.ts, which touch no memory. */
export function hashKernels(): Kernels<"bucketOf" | "rowOf"> {
  return exportsOf(compile(HASH), { env: { memory: new WebAssembly.Memory({ initial: 1 }) } });
}

/** Those of read/index.as.ts. @internal */
export function readKernels(memory: WebAssembly.Memory): ReadKernels {
  return exportsOf(compile(READ), { env: { memory } });
}

/** Those of write/index.as.ts. @internal */
export function writeKernels(memory: WebAssembly.Memory): WriteKernels {
  return exportsOf(writeModule, { env: { memory } });
}

/** Those of text/index.as.ts. @internal */
export function textKernels(
  memory: WebAssembly.Memory,
  characters: Kernels<"describeCharacter" | "decodeEntity" | "composeAccent">,
  shortcodes: Kernels<"spellShortcode">,
): TextKernels {
  return exportsOf(textModule, { env: { memory }, "characters.as": characters, "shortcodes.as": shortcodes });
}
