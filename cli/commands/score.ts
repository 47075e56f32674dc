import type { Command } from "commander";
import { loadModel } from "../../library/load-model.ts";
import { isInputError } from "../../shared/errors.ts";
import type { DetailOptions, Model } from "../../shared/model/model.ts";
import { linesOf } from "../../shared/records/byte-streams.ts";
import { NAME_THE_ENCODING, openText } from "../../shared/records/read/decode.ts";
import { formatExplanation, formatResult } from "../format-result.ts";
import { encodingOption, languageOption, modelOption } from "../options.ts";
import { addSentencesOption, addTargetOptions } from "../target-options.ts";
import { tell } from "../terminal.ts";

interface Options extends DetailOptions {
  readonly model: string;
  readonly json?: boolean;
  readonly explain?: boolean;
  readonly term?: string;
  readonly encoding?: string;
}

export function addScore(program: Command): void {
  const command = program
    .command("score")
    .description("tell the sentiment of each text")
    .argument("[text...]", "without any, each line of standard input")
    .addOption(modelOption())
    .addOption(languageOption())
    .option("--json", "print one JSON result a line")
    .option("--explain", "show what each word contributes")
    .option("--term <phrase>", "tell the sentiment of this phrase, in the context of the text")
    .addOption(encodingOption());
  addSentencesOption(addTargetOptions(command)).action(async (texts: string[], options: Options) => {
    const model = await loadModel(options.model);
    model.checkTargets(options);
    const answer = texts.length === 1 ? answerTo : answerOrError;
    for await (const batch of texts.length > 0 ? [texts] : inputLines(options.encoding)) {
      const answers = batch.map((text) => answer(model, text, options));
      await new Promise((done) => process.stdout.write(`${answers.join("\n")}\n`, done));
    }
  });
}

function answerTo(model: Model, text: string, options: Options): string {
  if (options.explain) {
    const explanation = model.explain(text, options);
    return options.json ? JSON.stringify(explanation) : formatExplanation(text, explanation);
  }
  const result = model.score(text, options);
  return options.json ? JSON.stringify(result) : formatResult(text, result);
}

/** Among many texts, a bad one keeps its place and the rest go on. */
function answerOrError(model: Model, text: string, options: Options): string {
  try {
    return answerTo(model, text, options);
  } catch (error) {
    if (!isInputError(error)) throw error;
    process.exitCode = 1;
    return options.json ? JSON.stringify({ error: error.message }) : `error     ${error.message}`;
  }
}

async function* inputLines(encoding?: string): AsyncGenerator<string[]> {
  if (process.stdin.isTTY) tell("Type a text on each line. Ctrl-D ends.");
  let hasWarned = false;
  for await (const lines of linesOf(await openText("standard input", process.stdin, { encoding, onNote: tell }))) {
    // Only a warning, since a post may have held this character all along.
    if (!hasWarned && lines.some((line) => line.includes("\ufffd"))) {
      tell(`Some characters are damaged, or are not UTF-8. ${NAME_THE_ENCODING}`);
      hasWarned = true;
    }
    yield lines;
  }
}
