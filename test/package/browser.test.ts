import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { loadModel, withWords } from "../../library/index.ts";
import { SHIPPED_LANGUAGES } from "../../scripts/languages/train.ts";
import { hasChromium, useBrowser } from "../cli/page-browser.ts";
import { inventPosts, tweetLike } from "../support/posts.ts";
import { examplesOf } from "./examples.ts";
import { shell } from "./shell.ts";
import { ESBUILD, TSC, userApp } from "./user-app.ts";

const TEXTS = [...inventPosts(100).map(({ text }) => text), ...fc.sample(tweetLike, { seed: 1, numRuns: 300 })];

/** Runs on both sides. The numbers are rounded, because engines may differ in the last bit of Math.exp. */
async function answersOf(model, withWords, texts) {
  const own = await withWords(model, [{ term: "zorbly", polarity: "positive" }]);
  const term = model.score("great food, slow service", { term: "slow" });
  const answers = [term, model.scoreAll(texts), own.scoreAll(texts), texts.map((text) => model.explain(text))];
  return JSON.stringify(answers, (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) : value));
}

describe.skipIf(!hasChromium)("the example of docs/library.md, on Chromium's main thread", () => {
  const open = useBrowser();
  let app = "";
  let origin = "";

  beforeAll(async () => {
    app = await userApp("tarball");
    const { code } = examplesOf("docs/library.md").find(({ code }) => code.includes('"undertone/browser"'));
    const handOver = `import { withLanguages, withWords } from "undertone/browser";
      const fetchModel = async (code: string) => loadModel(await (await fetch(code + ".model")).arrayBuffer());
      const others = await Promise.all(${JSON.stringify(SHIPPED_LANGUAGES)}.map(fetchModel));
      Object.assign(window, { model: await withLanguages(model, others), withWords });`;
    await writeFile(join(app, "page.mts"), `${code}\n${handOver}`);
    await shell(
      app,
      `${TSC} page.mts --module nodenext
       ${ESBUILD} page.mts --format=esm --minify --outfile=bundle.js
       cp node_modules/undertone/{models/*.model,dist/browser.js} .`,
    );
    const server = createServer(async ({ url }, response) => {
      response.setHeader("content-type", url.endsWith(".html") ? "text/html" : "text/javascript");
      response.end(await readFile(join(app, url)).catch(() => ""));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    origin = `http://127.0.0.1:${server.address().port}`;
    return () => server.close().closeAllConnections();
  });

  test.each([
    ["bundled", "bundle.js"],
    ["as a module, with an import map", "page.mjs"],
  ])("answers as Node does: %s", async (_, script) => {
    const importMap = '<script type="importmap">{ "imports": { "undertone/browser": "./browser.js" } }</script>';
    await writeFile(join(app, "index.html"), `<!doctype html>${importMap}`);
    const { page, faults } = await open(`${origin}/index.html`, 800);
    await page.evaluate(`import("/${script}").then(() => {})`);
    const answers = await page.evaluate(`(${answersOf})(model, withWords, ${JSON.stringify(TEXTS)})`);
    expect(JSON.parse(answers)).toEqual(JSON.parse(await answersOf(await loadModel(), withWords, TEXTS)));
    expect(faults).toEqual([]);
  });
});
