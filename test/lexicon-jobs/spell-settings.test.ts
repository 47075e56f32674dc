import { expect, it } from "vitest";
import { spellAsSettings } from "../../lexicon-jobs/cloud/spell-settings.ts";
import { InputError, option } from "../../shared/errors.ts";

it.each([
  [`Name one with ${option("textColumn")}.`, 'Name one with "textColumn" in settings.json.', "textColumn"],
  [`Give ${option("dateOrder", "dmy")} or`, 'Give "dateOrder": "dmy" in settings.json or', "dateOrder"],
  [`Give ${option("header", false)}.`, 'Give "header": false in settings.json.', "header"],
  ['a.csv: "so \\" `labels` bad" is not a label.', 'a.csv: "so \\" `labels` bad" is not a label.', undefined],
])("spells %j", (message, spelled, named) => {
  expect(spellAsSettings(message)).toBe(spelled);
  expect(spellAsSettings(spelled)).toBe(spelled);
  expect(new InputError(message).option).toBe(named);
});
