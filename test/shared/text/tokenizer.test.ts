import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hashTerm, normalForms } from "../../../shared/text/normal-forms.ts";
import { Tokenizer } from "../../../shared/text/tokenizer.ts";
import { ALL_CAPS, ELONGATED, KIND_NAMES } from "../../../shared/text/tokens.ts";
import { tweetLike } from "../../support/posts.ts";

const tokenizer = new Tokenizer();

function tokenize(input) {
  const bytes = Buffer.from(input);
  const tokens = tokenizer.tokenizeBytes(bytes);
  return Array.from({ length: tokens.count }, (_, index) => ({
    text: bytes.toString("utf8", tokens.starts[index], tokens.ends[index]),
    form: tokens.form(index),
    hash: tokens.hashes[index],
    kind: KIND_NAMES[tokens.kinds[index]],
    flags: tokens.flags[index],
  }));
}

describe("normal forms", () => {
  it.each([
    ["Hello, World!", "hello , world !"],
    ["don't don’t dont DON`T", "don't don't dont don't"],
    ["'quoted' girls' ‘curly’", "' quoted ' girls ' ' curly '"],
    ["see https://t.co/AbC?x=1&y=2, or (www.example.com/a).", "see http://url , or ( http://url ) ."],
    ["bit.ly/x example.org me@example.com end.Next", "http://url http://url http://url end . next"],
    [".@Some_One: hi @ noon", ". @user : hi @ noon"],
    ["#Blessed#so_good #2024 # 5", "#blessed #so_good #2024 # 5"],
    ["ok:) :-D :((( <333 (: ^_^ :'(", "ok :) :-d :( <3 (: ^_^ :'("],
    ["re:pizza (see above): 5<30", "re : pizza ( see above ) : 5 < 30"],
    ["puppy😍😍wow", "puppy 😍 😍 wow"],
    ["👍🏽 ❤️ 👨‍👩‍👧 ❤️‍🔥", "👍 ❤ 👨‍👩‍👧 ❤‍🔥"],
    ["🇬🇧🇫🇷", "🇬🇧 🇫🇷"],
    ["3.5 1,000,000 10:30pm 2day 24/7, 5.", "3.5 1,000,000 10:30pm 2day 24/7 , 5 ."],
    ["sooooooo good", "sooo good"],
    ["what?!?! no!!!!! well..... hm… so", "what ?! no !!! well ... hm ... so"],
    ["Fast &amp; fun &lt;3 don&#39;t caf&eacute; &#x1F600; R&D;", "fast & fun <3 don't café 😀 r & d ;"],
    ["ПРИВЕТ Größe مرحبا नमस्ते", "привет größe مرحبا नमस्ते"],
    ["很好 ok", "很 好 ok"],
    ["𝐛𝐨𝐥𝐝 ＷＩＤＥ", "bold wide"],
    ["f**k sh*t *amazing* u.s.a. view—gorgeous", "f**k sh*t * amazing * u.s.a . view — gorgeous"],
  ])("of %s", (text, expected) => {
    expect(normalForms(text).join(" ")).toBe(expected);
  });
});

it("reads a letter and its combining accents as the one letter", () => {
  const text = "Café ÉTÉ naïve tiếng Việt #schön ёлка й άλφα";
  const read = (form) => tokenize(text.normalize(form)).map(({ text: _, ...token }) => token);
  expect(read("NFD")).toEqual(read("NFC"));
});

it("keeps each token's span and kind", () => {
  expect(tokenize("@Al luv #Fun 42 http://a.io &lt;3 👍🏽!").map(({ text, kind }) => [text, kind])).toEqual([
    ["@Al", "mention"],
    ["luv", "word"],
    ["#Fun", "hashtag"],
    ["42", "number"],
    ["http://a.io", "link"],
    ["&lt;3", "emoticon"],
    ["👍🏽", "emoji"],
    ["!", "punctuation"],
  ]);
});

it("flags capitals and elongation, which the normal form loses", () => {
  const flags = tokenize("I GREAT Great grrreat GRRREAT DON'T good").map((token) => token.flags);
  expect(flags).toEqual([0, ALL_CAPS, 0, ELONGATED, ALL_CAPS | ELONGATED, ALL_CAPS, 0]);
});

it("takes any bytes, and gives ordered spans and valid, hashed forms", () => {
  const damaged = fc
    .tuple(tweetLike, fc.nat())
    .map(([text, cut]) => Buffer.from(text).filter((_, at) => at % 7 !== cut % 7));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array({ maxLength: 700, size: "max" }), damaged), (bytes) => {
      const { count, starts, ends, forms, offsets, hashes } = tokenizer.tokenizeBytes(bytes);
      const isSound = (index) =>
        starts[index] >= (ends[index - 1] ?? 0) &&
        ends[index] > starts[index] &&
        ends[index] <= bytes.length &&
        isUtf8(forms.subarray(offsets[index], offsets[index + 1])) &&
        hashes[index] === hashTerm(tokenizer.tokens.form(index));
      expect([...Array(count).keys()].filter((index) => !isSound(index))).toEqual([]);
    }),
  );
});

it("covers all of the input but white space and invisible characters", () => {
  fc.assert(
    fc.property(tweetLike, (text) => {
      const rest = Buffer.from(text);
      const { count, starts, ends } = tokenizer.tokenizeBytes(rest);
      for (let index = 0; index < count; index++) rest.fill(" ", starts[index], ends[index]);
      expect(rest.toString()).toMatch(/^(\s|\p{Cc}|\p{Cf}|\p{Variation_Selector}|\p{Emoji_Modifier}|\u20e3)*$/u);
    }),
  );
});

it("reads no byte outside the range that it is given", () => {
  fc.assert(
    fc.property(tweetLike, tweetLike, tweetLike, (before, text, after) => {
      const start = Buffer.byteLength(before);
      const tokens = tokenizer.tokenizeBytes(
        Buffer.from(before + text + after),
        start,
        start + Buffer.byteLength(text),
      );
      const forms = Array.from({ length: tokens.count }, (_, index) => tokens.form(index));
      expect(forms).toEqual(normalForms(text));
    }),
  );
});

it("gives the same tokens on its fast path as on the general one, which full-width letters take", () => {
  const plain = fc.string({ unit: fc.constantFrom(..."aabbcdefgUUIZz@`  ,:;.!?'\"-)1"), maxLength: 30, size: "max" });
  const widen = (text) => text.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  const withoutText = (text) => tokenize(text).map(({ form, hash, kind, flags }) => ({ form, hash, kind, flags }));
  fc.assert(
    fc.property(plain, (text) => {
      expect(withoutText(text)).toEqual(withoutText(widen(text)));
    }),
    { numRuns: 3000 },
  );
});

// Anything quadratic would take hours on these, and the test would never end.
it.each([
  "x.",
  "😀",
  "?",
  "&",
  "&amp;",
  "a'",
  ":",
  "http:",
  "#a",
  "a@",
  "1,",
  "*",
  "<3",
  "www.",
  "\u200d",
  "ﬁ",
  "@a ",
  ":a",
  ":sob:",
])("gets to the end of the longest text, made of %s", (piece) => {
  const text = `http://a.io/${"?".repeat(5000)} ${piece.repeat(990_000 / Buffer.byteLength(piece))} end`;
  const { count } = tokenizer.tokenize(text);
  expect([tokenizer.tokens.form(0), tokenizer.tokens.form(count - 1)]).toEqual(["http://url", "end"]);
});
