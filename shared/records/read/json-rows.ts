import type { Layout } from "../layout.ts";
import { plainText } from "./escapes.ts";
import { type FileRecord, NOTICE } from "./file-record.ts";
import {
  cellOf,
  fieldOf,
  isContainer,
  isObject,
  type JsonObject,
  NOT_AN_OBJECT,
  parseJson,
  withLongIntegersQuoted,
} from "./json.ts";
import { isText, TEXT_FIELDS } from "./posts.ts";
import { ASIDE, FULLER, fullestText, isFullerName, withTitle } from "./whole-post.ts";

const BLUESKY_POST = "app.bsky.feed.post";
/** A record with none but these fields is a word from Twitter's stream or API itself. */
const NOTICE_FIELD =
  /^(delete|limit|scrub_geo|\w+_withheld|disconnect|warning|friends|control|meta|errors|info|timestamp_ms|__twarc)$/;

/** Undefined for a stream's event that is not a new post. Bluesky's posts get their address as their id. */
export function postOf(record: JsonObject): JsonObject | undefined {
  const { did, kind, commit, payload, event, uri, text } = record;
  if (uri && record.cid) record.id ??= uri;
  if (text !== undefined) return record;
  const change = did && kind ? record : isObject(payload) && payload.did ? payload : undefined;
  if (change) {
    const { collection, rkey, record: post } = isObject(commit) ? commit : change;
    if (collection !== BLUESKY_POST || !isObject(post)) return undefined;
    return { ...change, ...post, id: `at://${cellOf(change.did)}/${BLUESKY_POST}/${cellOf(rkey)}` };
  }
  if (typeof event === "string" && event !== "update" && "payload" in record) return undefined;
  const fields = Object.keys(record);
  return fields.length > 0 && fields.every((field) => NOTICE_FIELD.test(field)) ? undefined : record;
}

export const kindOf = (post: JsonObject): string => cellOf(post.type ?? post.kind ?? post.event ?? post.$type);

/** Twitter escapes its posts and Mastodon's are HTML, so theirs are given out as plain text. */
export const isEscaped = (post: JsonObject): boolean =>
  (post.id_str ??
    post.truncated ??
    post.author_id ??
    post.referenced_tweets ??
    post.referenced_posts ??
    post.edit_history_tweet_ids ??
    post.renderedContent ??
    post.spoiler_text ??
    post.actor) !== undefined;

/** Whether any object with these fields, whatever its values, is a post whose text is its text column and no more. */
export function isPlainPost(object: JsonObject, { columns, text, title, fuller }: Layout): boolean {
  if (title >= 0 || object.uri !== undefined || postOf(object) !== object) return false;
  const mayBeFuller = (key: string): boolean =>
    isContainer(object[key]) ? FULLER.test(key) : key !== columns[text] && isFullerName(key);
  const isPresent = (column: number): boolean => fieldOf(object, columns[column]) !== undefined;
  return !fuller || !(fuller.some(isPresent) || Object.keys(object).some(mayBeFuller));
}

const isRounded = (value: unknown): boolean => typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** Makes the function that fills a record from a line. It returns what is wrong, if anything. */
export function jsonRowParser(layout: Layout): (json: string, record: FileRecord) => string | undefined {
  const { columns, text, title, fuller, kept, postKinds } = layout;
  let hasLongIntegers = kept.length > 0;
  return function parse(json, record) {
    const object = parseJson(hasLongIntegers ? withLongIntegersQuoted(json) : json);
    if (!isObject(object)) return NOT_AN_OBJECT;
    const post = postOf(object);
    if (!post) return NOTICE;
    const fields = columns.map((column) => fieldOf(post, column));
    if (!hasLongIntegers && fields.some(isRounded)) {
      hasLongIntegers = true;
      return parse(json, record);
    }
    const own = fields[text] ?? (fuller && post[TEXT_FIELDS.find((key) => typeof post[key] === "string") ?? ""]);
    const cells = fields.map(cellOf);
    let whole =
      typeof own === "string" ? own : Array.isArray(own) ? joinParts(own) : isContainer(own) ? "" : cellOf(own);
    if (fuller) {
      const others = fullerFields(post, "", []);
      for (const column of fuller) others.push([columns[column], cells[column]]);
      if (others.length > 0) whole = fullestText(whole, others);
    }
    if (title >= 0) whole = withTitle(cells[title], whole);
    cells[text] = isEscaped(post) && (whole.includes("&") || whole.includes("<")) ? plainText(whole) : whole;
    record.cells.setStrings(cells);
    record.fields = fields;
    record.setText(cells[text], true);
    if (whole !== "") return undefined;
    const isOtherKind = kindOf(post) !== "" && !postKinds?.includes(kindOf(post));
    const isEmptyPage = own === undefined && post.id === undefined && Object.values(post).some(isEmptyList);
    if (isOtherKind || isEmptyPage) return NOTICE;
    return isText("text", own ?? undefined) ? undefined : `The record has no text in "${columns[text]}".`;
  };
}

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** Telegram's parts run on, and a list of tokens needs blanks. */
const joinParts = (parts: readonly unknown[]): string =>
  parts.map((part) => cellOf(isObject(part) ? part.text : part)).join(parts.some(isObject) ? "" : " ");

/** Any record may be the first to have such a field. A member of a list goes by its type, as X's references do. */
function fullerFields(value: JsonObject, path: string, found: [string, string][]): [string, string][] {
  for (const key in value) {
    const field = value[key];
    // The shortest such name is "reblog", and most fields hold no text.
    if ((path === "" && key.length < 6) || !(isContainer(field) || typeof field === "string")) continue;
    if (path === "" ? !FULLER.test(key) : !isContainer(field) && !/text|content/i.test(key)) continue;
    const name = `${path}${Array.isArray(value) && isObject(field) ? kindOf(field) : key}`;
    if (typeof field === "string" && isFullerName(name)) found.push([name, field]);
    else if (isContainer(field) && !ASIDE.test(name) && name.length < 200) fullerFields(field, `${name}.`, found);
  }
  return found;
}
