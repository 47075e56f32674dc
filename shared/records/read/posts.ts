// Finds the posts in JSON, wherever they lie.
import { InputError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { type ByteStream, CHUNK_BYTES, linesOf } from "../byte-streams.ts";
import { DEEPEST, isContainer, isObject, type JsonObject, parseJson, toJson, withLongIntegersQuoted } from "./json.ts";
import { isBeside } from "./whole-post.ts";

/** What a record's text is called if it lacks the field that the file's first records have. */
export const TEXT_FIELDS = ["text", "full_text", "selftext", "body", "rawContent", "content"];

const isIndexed = (value: unknown): boolean =>
  Array.isArray(value) || (isObject(value) && Object.keys(value).every((key) => /^\d+$/.test(key)));

/** What a value stands for: JSON in a string is parsed, and a data frame becomes its rows. */
export function opened(value: unknown): unknown {
  if (typeof value === "string")
    return /^\s*\{\s*"/.test(value) ? (parseJson(withLongIntegersQuoted(value)) ?? value) : value;
  if (!isContainer(value)) return value;
  if (isIndexed(value)) return Array.isArray(value) ? value : Object.values(value);
  const { columns, data } = value;
  const rowOf = (names: unknown[], cell: (at: number) => unknown): unknown =>
    Object.fromEntries(names.map((name, at) => [name, cell(at)]));
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((row) => rowOf(columns, (at) => row[at]));
  const [names, series] = [Object.keys(value), Object.values(value) as JsonObject[]];
  const isKeyed = series.length > 1 && series.every(isObject) && TEXT_FIELDS.some((name) => names.includes(name));
  if (!isKeyed && !series.every(isIndexed)) return withIncluded(value);
  const index = isContainer(series[0][0]) ? [] : Object.keys(series[0]);
  const isFrame =
    index.length > 0 &&
    !isContainer(series[0][index[0]]) &&
    series.every((cells) => Object.keys(cells).length === index.length && Object.hasOwn(cells, index[0]));
  return isFrame ? index.map((row) => rowOf(names, (at) => series[at][row])) : value;
}

/** Of a list: a string is a post, and a list of plain values is a row, with its cells numbered as a table's without a header are. */
export function asMember(value: unknown): unknown {
  if (Array.isArray(value) && !value.some(isContainer))
    return Object.fromEntries(value.map((cell, at) => [`column_${at + 1}`, cell]));
  const member = typeof value === "string" ? opened(value) : value;
  return typeof member === "string" ? { text: member } : member;
}

/** X's pages list authors and retweeted posts apart. Each post gets its own, as twarc's `flatten` gives them. */
function withIncluded(page: JsonObject): JsonObject {
  const { data, includes, matching_rules, meta } = page;
  if (!isContainer(data) || !(includes || matching_rules || (isObject(meta) && "result_count" in meta))) return page;
  const objectsOf = (list: unknown): JsonObject[] => [list].flat().filter(isObject);
  const lists = isObject(includes) ? includes : {};
  const [posts, users] = [lists.posts ?? lists.tweets, lists.users].map(
    (list) => new Map(objectsOf(list).map((each) => [each.id, each])),
  );
  const flattened = objectsOf(data).map((post) => {
    const field = post.referenced_posts ? "referenced_posts" : "referenced_tweets";
    const referenced = objectsOf(post[field]).map((each) => ({ ...posts.get(each.id), ...each }));
    return { author: users.get(post.author_id), ...post, [field]: referenced };
  });
  return { data: flattened };
}

/** Telegram's text is a list of plain and formatted parts. */
export const isText = (key: string, field: unknown): boolean =>
  key === "text" ? field !== undefined && !isObject(field) : field !== undefined && !isContainer(opened(field));

/**
 * The outermost objects that hold text, at least as deep as `path`. One that is wrapped gets its wrappers' fields too.
 * A member of a list of posts that holds none is kept, so that it is counted.
 */
function postsIn(given: unknown, path: readonly string[], depth = 0, lists = 0): unknown[] {
  const value = depth + lists < DEEPEST ? opened(given) : undefined;
  if (Array.isArray(value)) {
    let hasPosts = false;
    const members = value.flatMap((member) => {
      const posts = postsIn(asMember(member), path, depth, lists + 1);
      hasPosts ||= posts.length > 0;
      return posts.length > 0 ? posts : [member];
    });
    return hasPosts ? members : [];
  }
  if (!isObject(value)) return [];
  const leaf = path[path.length - 1];
  if (depth >= path.length - 1 && Object.hasOwn(value, leaf) && isText(leaf, value[leaf])) {
    // A thread's replies are posts too.
    const replies = isContainer(value.replies) ? postsIn(value.replies, path, depth + 1, lists) : [];
    return replies.length > 0 ? [{ ...value, replies: undefined }, ...replies] : [value];
  }
  const inner = Object.keys(value)
    .filter((key) => !isText(key, value[key]) && (path.includes(key) || !isBeside(key)))
    .map((key) => ({ key, posts: postsIn(value[key], path, depth + 1, lists) }))
    .filter(({ posts }) => posts.length > 0);
  if (inner.length === 0) return [leaf, ...TEXT_FIELDS].some((key) => typeof value[key] === "string") ? [value] : [];
  const [{ key, posts }] = inner;
  const isWrapper = inner.length === 1 && posts.length === 1 && !Array.isArray(value[key]);
  return isWrapper
    ? [{ ...value, [key]: undefined, ...(posts[0] as JsonObject) }]
    : inner.flatMap(({ posts }) => posts);
}

export function requirePageRoom(name: string, bytes: number): void {
  if (bytes <= LIMITS.pageBytes) return;
  throw new InputError(
    `${name} has a JSON object past the limit of ${LIMITS.pageBytes} bytes. Save its posts as JSON Lines.`,
  );
}

/** Gives each post its own line. A line that is not JSON, or holds no post, is left for the reader to count. */
export async function* unpack(name: string, source: ByteStream, path: readonly string[]): ByteStream {
  for await (const lines of linesOf(source, LIMITS.pageBytes)) {
    let batch = "";
    for (const line of lines) {
      requirePageRoom(name, line.length);
      const posts = postsIn(asMember(parseJson(withLongIntegersQuoted(line))), path);
      if (posts.length === 0) batch += `${line}\n`;
      for (const post of posts) {
        batch += `${toJson(post)}\n`;
        if (batch.length < CHUNK_BYTES) continue;
        yield Buffer.from(batch);
        batch = "";
      }
    }
    yield Buffer.from(batch);
  }
}
