// Prints how many tweets of a JSON file one tool answers in a second. Each tool gets a process of its own, since what one leaves
// in the heap slows the next: `sentiment` loses up to a third of its speed after VADER has run, until a full collection.

import { readFileSync } from "node:fs";
import { built, secondsInTurns } from "./measure.ts";
import { WORD_LISTS } from "./word-lists.ts";

const [name, path] = process.argv.slice(2);
const tweets: string[] = JSON.parse(readFileSync(path, "utf8"));
const model = name === "Undertone" && (await (await import(built)).loadModel());
const answer = model ? (text: string) => model.score(text) : WORD_LISTS[name as keyof typeof WORD_LISTS].judge;
const [seconds] = secondsInTurns([() => tweets.forEach((text) => void answer(text))], name === "VADER" ? 1 : 7);
console.log(tweets.length / seconds);
