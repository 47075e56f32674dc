import { Random } from "../../shared/learn/random.ts";

const WORDS = {
  billing: ["invoice", "refund", "receipt", "fee"],
  delivery: ["parcel", "courier", "package", "van"],
  // Named like a field of a job's record, and of a result.
  message: ["email", "letter", "reply", "voicemail"],
  score: ["rating", "points", "ranking", "grade"],
};
const OPENINGS = ["where is the", "I have a question about the", "please look at my", "what about this", "here is our"];
const ENDINGS = ["from Monday", "for the shop", "of last week", "that you sent", "in the morning", "with my name"];
const CLOSINGS = ["", " please", " again", " today", " then", " now"];

export const TOPICS = Object.keys(WORDS);

/** Invented posts whose classes have no polarity. */
export function inventTopics(count, seed = 1, topics = TOPICS) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  return Array.from({ length: count }, (_, index) => {
    const label = topics[index % topics.length];
    return { label, text: `${pick(OPENINGS)} ${pick(WORDS[label])} ${pick(ENDINGS)}${pick(CLOSINGS)}` };
  });
}
