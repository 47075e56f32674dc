import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { examplesOf, PAGES } from "./examples.ts";
import { writeInventedFiles } from "./invented-files.ts";
import { environmentIn, shell } from "./shell.ts";
import { TSC, TSX, userApp } from "./user-app.ts";

let app = "";
let endpoint = "";

// One server stands for `undertone serve`, and for the deployed endpoint. It checks no signature.
beforeAll(async () => {
  const imported = ["aws-cdk-lib", "constructs", "@aws-sdk/credential-providers", "aws4fetch@1.0.20"];
  app = await userApp("tarball", "@types/node", ...imported);
  writeFileSync(join(app, ".curlrc"), "fail\nnoproxy = 127.0.0.1\n");
  await shell(app, "undertone lexicon build tweets.txt -o lexicon; undertone train mine.tsv -o mine.model");
  const server = spawn("undertone", ["serve", "--port", "0"], { env: environmentIn(app) });
  [endpoint] = String(await once(server.stderr, "data")).match(/http:\S+/);
  return () => server.kill();
});

const run = (folder, script) =>
  shell(folder, script, { PATH: environmentIn(app).PATH, CURL_HOME: app, ENDPOINT: endpoint });

// A page's examples run in order, in a folder of their own that starts with the invented files and examples/.
describe.each(PAGES.filter((page) => examplesOf(page).length > 0))("%s", (page) => {
  let folder = "";
  beforeAll(async () => {
    folder = join(app, page);
    mkdirSync(folder, { recursive: true });
    writeInventedFiles(folder);
    cpSync("examples", join(folder, "examples"), { recursive: true });
    await shell(app, `cp -r lexicon mine.model "${folder}"`);
  });

  for (const { language, code, output, skip, in: home = "." } of examplesOf(page)) {
    test(`${language}: ${code.split("\n")[0].slice(0, 80)}`, async (context) => {
      if (language === "sh") {
        if (skip) expect(output, "the output of a skipped block cannot be checked").toBeUndefined();
        context.skip(Boolean(skip), skip);
        const served = code.replace(/^undertone serve.*/gm, "").replaceAll("http://127.0.0.1:8080", endpoint);
        // Bash would go on after a failure on the left of &&.
        const printed = await run(folder, `exec 2>&1\n${served.replaceAll(" && ", "; ")}`);
        if (output !== undefined) expect(printed.trimEnd()).toBe(output);
      } else if (language === "ts") {
        const located = code.replace(/(?<=from ")\.[^"]+/g, (path) => resolve(home, path));
        writeFileSync(join(folder, "example.mts"), located);
        const flags = "--module nodenext --types node --noEmit --skipLibCheck --allowImportingTsExtensions";
        await run(folder, `${TSC} example.mts ${flags}`);
        context.skip(Boolean(skip), `only type-checked: ${skip}`);
        await run(folder, `${TSX} example.mts`);
      } else throw new Error(`Write the example as sh or ts, or list "${language}" as data in examples.ts.`);
    });
  }
});
