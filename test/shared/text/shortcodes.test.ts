import fc from "fast-check";
import { expect, it } from "vitest";
import { loadModel } from "../../../library/load-model.ts";
import { normalForms } from "../../../shared/text/normal-forms.ts";
import { Tokenizer } from "../../../shared/text/tokenizer.ts";

const model = await loadModel();

it.each([
  [":+1: :-1: :thumbsdown: :rage: :heart: :slight_smile: :100:", "👍 👎 👎 😡 ❤️ 🙂 💯"],
  [":thumbsup::skin-tone-2: 👍:skin-tone-6: :thumbsup_tone3:", "👍🏻 👍🏿 👍🏽"],
  [":thumbs_down: :face_with_tears_of_joy: :red_heart: :thumbs_down_medium_skin_tone:", "👎 😂 ❤️ 👎🏽"],
  [":OK_hand_medium-dark_skin_tone: :Côte_d’Ivoire: :ON!_arrow: :man_light_skin_tone_beard:", "👌🏾 🇨🇮 🔛 🧔🏻‍♂️"],
  [":heart_on_fire: :woman-facepalming: :flag-gb: :pouting_face: :sunglasses:", "❤️‍🔥 🤦‍♀️ 🇬🇧 😡 😎"],
  ["not good:double_exclamation_mark: top :keycap_1::keycap_2: :keycap_#:", "not good‼️ top 1️⃣2️⃣ #️⃣"],
  [":sob::sob::sob:", "😭😭😭"],
  ["awful:rage: :rage:awful love:red_heart:you #sad:sob: @al:wave:", "awful😡 😡awful love❤️you #sad😭 @al👋"],
  ["Mood::sob: (:+1:) :):tada: :D:tada: 10/10:fire:", "Mood:😭 (👍) :)🎉 :D🎉 10/10🔥"],
])("scores %s as its emoji", (named, drawn) => {
  expect(normalForms(named)).toEqual(normalForms(drawn));
  expect(model.score(named).probabilities).toEqual(model.score(drawn).probabilities);
});

it.each([
  ["10:100:5 12:30:45 x[5:-1:2] 1:100:", "10:100:5 12:30:45 x [ 5 : - 1:2 ] 1:100 :"],
  [":D: :p :-) :o: :x: :v:", ":d : :p :-) :o : :x : : v :"],
  [
    "note:this:that user:key:value NEWS:Fire: :no_such_name:",
    "note : this : that user : key : value news : fire : : no_such_name :",
  ],
  ["https://a.io/:fire:/b", "http://url"],
])("finds no shortcode in %s", (text, forms) => {
  expect(normalForms(text).join(" ")).toBe(forms);
});

it("explains a shortcode as it was written", () => {
  const text = "é awful:rage::thumbsdown::skin-tone-2: ok";
  const spans = model.explain(text).tokens.map(({ start, end }) => text.slice(start, end));
  expect(spans).toEqual(["é", "awful", ":rage:", ":thumbsdown::skin-tone-2:", "ok"]);
});

it("reads a text alike whatever lies around it in a chunk", () => {
  const tokenizer = new Tokenizer();
  const { tokens } = tokenizer;
  const piece = fc.string({ unit: fc.constantFrom(":", ":", "sob", "100", "a", "1", " ", ":sob:", ":skin-tone-2:") });
  fc.assert(
    fc.property(piece, piece, piece, (before, text, after) => {
      const chunk = Buffer.from(before + text + after);
      tokenizer.stage(chunk);
      const { count } = tokenizer.tokenizeBytes(chunk, before.length, before.length + text.length);
      expect(Array.from({ length: count }, (_, index) => tokens.form(index))).toEqual(normalForms(text));
    }),
    { numRuns: 2000 },
  );
});
