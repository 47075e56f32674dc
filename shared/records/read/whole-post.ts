// Exports often spread a post over several fields: a cut text beside the whole one, or a title beside its body.

/** "fullText" and "full_text" are "full text". */
export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[\s_.-]+/g, " ")
    .trim();

/** What lies in such a field belongs to someone or something other than the post. */
export const ASIDE =
  /user|author|account|owner|profile|quote|parent|reply|replied|includes|entities|error|place|card|media|embed|attach|poll/i;
const ORIGINAL = /retweet|repost|reblog/i;
export const FULLER = /retweet|repost|reblog|referenced|full|whole|complete|extended|note_?(tweet|post)|long_?text/i;

export const isBeside = (path: string): boolean => ASIDE.test(path) || FULLER.test(path);

export const isFullerName = (path: string): boolean =>
  FULLER.test(path) && /(text|content|^full.?(tweet|post|body))(.?full)?$/i.test(path) && !ASIDE.test(path);

/** What Reddit leaves of a post that is gone. */
export const isRemoved = (text: string): boolean =>
  text[0] === "[" && /^\[(deleted( by user)?|removed( by reddit)?)\]$/i.test(text.trim());
const isMissing = (text: string): boolean => /^(NA|N\/A|nan|null|None|)$/i.test(text.trim()) || isRemoved(text);

/** A retweet's own text is cut short, and a boost has none, so they get the original's. */
export function fullestText(own: string, others: readonly (readonly [path: string, text: string])[]): string {
  const present = others.filter(([, text]) => !isMissing(text));
  const originals = /^(b['"])?RT\b|^$/.test(own) ? present.filter(([path]) => ORIGINAL.test(path)) : [];
  const candidates = originals.length > 0 ? originals : present.filter(([path]) => !ORIGINAL.test(path));
  return candidates.reduce((longest, [, text]) => (text.length > longest.length ? text : longest), "") || own;
}

/** PRAW's users give this title to comments. */
export const isTitle = (title: string): boolean => title !== "Comment" && !isMissing(title);

export const withTitle = (title: string, body: string): string =>
  !isTitle(title) ? body : isMissing(body) || body === title ? title : `${title}\n\n${body}`;
