import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, it } from "vitest";
import { CLI } from "../support/command.ts";

it.concurrent.each([
  ["", (text) => text],
  ["id,text\n", (text) => `7,${text}`],
  ["", (text) => JSON.stringify({ data: { text } })],
])("annotate answers each line of a pipe that stays open (%#)", async (header, lineOf) => {
  const command = spawn(process.execPath, [CLI, "annotate", "-"]);
  const answers = createInterface(command.stdout)[Symbol.asyncIterator]();
  command.stdin.write(header);
  for (const text of ["so good", "awful", "fine"]) {
    command.stdin.write(`${lineOf(text)}\n`);
    expect(JSON.parse((await answers.next()).value)).toMatchObject({ text });
  }
  command.stdin.end();
  expect(await once(command, "exit")).toEqual([0, null]);
});
