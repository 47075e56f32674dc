import fc from "fast-check";
import { expect, it } from "vitest";
import { LANGUAGES_WITH_RULES, loadRules } from "../../../shared/languages/load-rules.ts";
import { rolesOf } from "../../../shared/text/language.ts";
import { splitterOf, TextReader } from "../../../shared/text/text-reader.ts";

const readers = Object.fromEntries(
  await Promise.all(LANGUAGES_WITH_RULES.map(async (code) => [code, new TextReader((await loadRules(code)).language)])),
);

/** A negated word has a star. */
function spelled(code, text) {
  const tokens = readers[code].read(text);
  return Array.from({ length: tokens.count }, (_, at) => tokens.form(at) + (tokens.contexts[at] ? "*" : "")).join(" ");
}

it.each([
  ["es", "nunca bueno, siempre malo", "nunca bueno* , siempre malo"],
  ["pt", "não é bom", "não é bom*"],
  ["fr", "Je n’aime pas l'hôtel", "je n' aime* pas l' hôtel*"],
  ["fr", "bon, j'aime pas ça", "bon , j' aime* pas ça"],
  ["fr", "j'aime pas ce film", "j' aime* pas ce film*"],
  ["fr", "du bonheur sans fin", "du bonheur sans fin*"],
  ["de", "Ich liebe dich nicht mehr", "ich liebe* dich nicht mehr"],
  ["ar", "فاشـــل حَزِين ـ", "فاشل حزين ـ"],
  ["en", "حَزِين ﾀﾞ", "حَزِين タ \u3099"],
  ["ja", "楽しいねー", "楽しい ねー"],
  ["ja", "ﾀﾞﾒ ダメ ﾟ".normalize("NFD"), "ダメ ダメ \u309a"],
  ["it", "non l'ho amato", "non l' ho amato*"],
  ["de", "Schade, das gefällt mir nicht", "schade , das gefällt* mir nicht"],
  ["de", "Essen ist nicht gut", "essen ist nicht gut*"],
  ["ar", "الفيلم ليس جميلا", "الفيلم ليس جميلا*"],
  ["ja", "今日、映画は楽しくなかった。最高", "今日 、 映画* は 楽しく* なかっ た 。 最高"],
  ["ja", "雨かもしれない", "雨 かもしれない"],
  ["ja", "最 高 #最高", "最 高 #最高"],
  ["zh", "我不喜欢这个电影", "我 不 喜欢* 这个 电影*"],
  ["en", "l'amour isn't good", "l'amour isn't good*"],
])("reads %s: %s", (code, text, expected) => {
  expect(spelled(code, text)).toBe(expected);
});

it.each(LANGUAGES_WITH_RULES)("lists only words that %s reads as one token, in normal form", async (code) => {
  const { language, seeds } = await loadRules(code);
  const formsOf = splitterOf(language);
  const words = [...rolesOf(language).keys(), ...[...seeds.positive, ...seeds.negative].map((word) => `#${word}`)];
  // An elided word keeps its apostrophe only before a letter.
  expect(words.filter((word) => formsOf(word.replace(/'$/, "'a"))[0] !== word)).toEqual([]);
});

it("loses no character when it joins or parts words", () => {
  const pieces = fc.array(fc.constantFrom(..."最高楽しくないー 。😀l'a7"), { maxLength: 40 });
  fc.assert(
    fc.property(fc.constantFrom("ja", "fr"), pieces, (code, characters) => {
      const tokens = readers[code].read(characters.join(""));
      const written = Array.from({ length: tokens.count }, (_, at) => tokens.at(at).written);
      expect(written.join("")).toBe(characters.join("").replaceAll(" ", ""));
    }),
  );
});
