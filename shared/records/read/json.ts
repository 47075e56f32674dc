export type JsonObject = Record<string, unknown>;

export const isContainer = (value: unknown): value is JsonObject => typeof value === "object" && value !== null;
export const isObject = (value: unknown): value is JsonObject => isContainer(value) && !Array.isArray(value);

/** Undefined if it is neither JSON, nor what Python prints or dumps in its place. */
export function parseJson(json: string): unknown {
  return parseStrictly(json) ?? parseStrictly(json.replace(TOKEN, fromPython));
}

export function parseStrictly(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|NaN|nan|-?Infinity|None|True|False/g;

/** Escapes that JSON lacks stay in the text, and are undone with the others. */
function fromPython(token: string): string {
  if (!/^['"]/.test(token)) return /^(True|False)$/.test(token) ? token.toLowerCase() : "null";
  const inner = token.slice(1, -1).replace(/\\.|"/g, (part) => PYTHON_ESCAPES.get(part) ?? part);
  return token.at(-1) === token[0] ? `"${inner}"` : token;
}

const PYTHON_ESCAPES = new Map(Object.entries({ '"': '\\"', "\\'": "'", "\\x": "\\\\x", "\\U": "\\\\U" }));

/** The quote must close a key: one that opens a string follows a blank or punctuation, and one inside it a backslash. */
const LONG_INTEGER = /([^\s\\:,[{]["']\s*:\s*)(-?\d{16,})(?=\s*[,}])/g;

/** JSON.parse rounds a 64-bit id, unless it is put in quotes. */
export const withLongIntegersQuoted = (json: string): string => json.replace(LONG_INTEGER, '$1"$2"');

export const NOT_AN_OBJECT =
  "The line is not a JSON object, or a Python dictionary of plain values. Put one whole object on each line.";

/** Texts are looked for this many levels down. */
export const DEEPEST = 50;

/** JSON.parse takes any depth, but JSON.stringify does not. */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value ?? null);
  } catch {
    return "null";
  }
}

/** A field by its name, or by a path such as "user.location". */
export function fieldOf(value: unknown, name: string): unknown {
  if (!isContainer(value)) return undefined;
  if (Object.hasOwn(value, name)) return value[name];
  const dot = name.indexOf(".");
  return dot < 0 ? undefined : fieldOf(fieldOf(value, name.slice(0, dot)), name.slice(dot + 1));
}

export function cellOf(value: unknown): string {
  if (!isContainer(value)) return String(value ?? "");
  return Array.isArray(value) && !value.some(isContainer) ? value.join(", ") : toJson(value);
}
