import type { Command } from "commander";
import { protectInputs } from "../library/files/outputs.ts";
import { loadModel } from "../library/load-model.ts";
import { withWords } from "../library/own-words.ts";

/** Gives `--words` to a command that has `--model`. Its action then finds the adjusted model in that option. */
export function addWordsOption(command: Command): void {
  command
    .optionsGroup("Options:")
    .option("--words <file>", "your own words and phrases, each with positive, negative or muted")
    .hook("preAction", async () => {
      const { model, words, output } = command.opts();
      if (output !== undefined) await protectInputs(output, [model, words]);
      if (words === undefined) return;
      command.setOptionValue("model", await withWords(await loadModel(model), words));
    });
}
