import { train } from "../../../library/index.ts";

/** Names that would break a page, a table or an object that took them for anything but text. */
export const AWKWARD_CLASSES = [
  "</svg><img src=x>",
  'a, "b"',
  "=1+1",
  "__proto__",
  "constructor",
  "x".repeat(64),
  "とても嬉しい",
  "note warning",
];

/** An invented word that only the posts of class `k` hold. */
export const markerOf = (k) => `zorb${"bcdfghjk"[k % 8]}a${"bcdfghjk"[k >> 3]}o`;
export const postOf = (k) => `the train is ${markerOf(k)}`;

const models = new Map();

/** A model that gives `postOf(k)` the class `classes[k]`. */
export function modelOf(classes) {
  const examples = classes.flatMap((label, k) => Array.from({ length: 10 }, () => ({ label, text: postOf(k) })));
  const key = JSON.stringify(classes);
  if (!models.has(key))
    models.set(key, train(examples, { classes, recipe: "unigrams", cost: 1, folds: 2, language: "en" }));
  return models.get(key);
}
