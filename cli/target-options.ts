import type { Command } from "commander";
import { protectInputs } from "../library/files/outputs.ts";
import { readTargets } from "../library/read-targets.ts";
import { repeated } from "./options.ts";

/** Gives a command `--target` and `--targets`. Its action then finds both in `targets`, as the library takes them. */
export function addTargetOptions(command: Command): Command {
  return command
    .option("--target <name>", "tell what each text says about this name; may be repeated", repeated)
    .option("--targets <file>", "the same for a table of names, each with its other spellings")
    .hook("preAction", async () => {
      const { target: names, targets: path, output } = command.opts();
      if (names === undefined && path === undefined) return;
      if (output !== undefined) await protectInputs(output, [path]);
      command.setOptionValue("targets", [...(path === undefined ? [] : await readTargets(path)), ...(names ?? [])]);
      // In the library, that name is for a text's own target.
      command.setOptionValue("target", undefined);
    });
}

export const addTargetColumnOption = (command: Command): Command =>
  command.option("--target-column <name>", "the column or JSON field that names each row's own target");

export const addSentencesOption = (command: Command): Command =>
  command.option("--sentences", "score each sentence too, and tell whether the text is mixed");
