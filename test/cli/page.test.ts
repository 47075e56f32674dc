import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loadModel } from "../../library/index.ts";
import { LIMITS } from "../../shared/limits.ts";
import { AWKWARD_CLASSES, markerOf, modelOf, postOf } from "../shared/report/class-posts.ts";
import { CLI } from "../support/command.ts";
import { fileWith } from "../support/files.ts";
import { hasChromium, useBrowser } from "./page-browser.ts";

const model = await loadModel();
const textsOf = (page, selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });

const servers = [];
afterAll(() => {
  for (const server of servers) server.kill();
});

async function serve(...flags) {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0", ...flags]);
  servers.push(server);
  return /http:\S+/.exec(String(await once(server.stderr, "data")))[0];
}

describe.skipIf(!hasChromium)("the page of undertone serve", () => {
  const open = useBrowser();
  let url = "";
  beforeAll(async () => {
    url = await serve();
  });

  it("shows a model's own classes as text, likeliest first, with no score", async () => {
    const classes = ["1", "2", ...AWKWARD_CLASSES];
    const path = fileWith("own.model", (await modelOf(classes)).bytes);
    const { page, faults, widthUsed } = await open(await serve("--model", path, "--language", "en"), 340);
    for (const k of [2, 5, 7, 9]) {
      // `fill` selects any earlier text, which would ask for a phrase's score, and this model refuses that.
      await page.evaluate('document.getElementById("text").value = ""');
      await page.fill("#text", postOf(k));
      await textsOf(page, "#result > p:first-child, .probability.winner:first-child bdi").toEqual([
        classes[k],
        classes[k],
      ]);
      await textsOf(page, "#result > .note").toEqual([expect.stringContaining(`pull toward “${classes[k]}”`)]);
      await textsOf(page, ".tokens .up bdi").toContain(markerOf(k));
      expect([await page.locator("img, .warning").count(), faults, await widthUsed()]).toEqual([0, [], 340]);
    }
    expect((await page.locator(".probability bdi").allTextContents()).sort()).toEqual(classes.toSorted());
    expect(await page.locator(".probability:visible").count()).toBe(8);
  });

  it("explains a text as it is typed and looks a word up, by keyboard, loading nothing from outside", async () => {
    const { page, requests, faults } = await open(url, 900);
    await page.locator("#text:focus").waitFor();
    await page.keyboard.type("not good");
    const { probabilities, tokens } = model.explain("not good");
    await textsOf(page, ".tokens bdi").toEqual(["not", "good"]);
    await textsOf(page, "#result .label").toEqual(["negative"]);
    await textsOf(page, "#result .probability.negative").toEqual([
      `negative${Math.round(100 * probabilities.negative)}%`,
    ]);
    await textsOf(page, ".tokens small").toContainEqual(
      expect.stringContaining(`${tokens[1].contribution.toFixed(2)} negated`),
    );
    await page.keyboard.press("Tab");
    await page.keyboard.type("great");
    const [{ lexicon, affirmative, negatedFirst, negated }] = model.lookUp("great").lexicons;
    const scores = [affirmative, negatedFirst, negated].map((score) =>
      expect.stringContaining(score?.toFixed(2) ?? "–"),
    );
    await textsOf(page, "#scores tr:nth-child(2) td").toEqual([lexicon, ...scores]);
    expect(requests.filter((request) => !request.startsWith(url))).toEqual([]);
    expect(faults).toEqual([]);
  });

  it("scores exactly the selected characters", async () => {
    const { page } = await open(url, 900);
    await page.fill("#text", "amazing😍terrible service");
    const asked = page.waitForRequest((request) => request.postDataJSON()?.term?.from === 9);
    for (const _ of "terrible service") await page.keyboard.press("Shift+ArrowLeft");
    expect((await asked).postDataJSON().term).toEqual({ from: 9, to: 25 });
    await textsOf(page, "#phrase q, #phrase .label").toEqual(["terrible service", "negative"]);
  });

  it("fits a phone, keeps markup as text, and shows a foreign text and a refusal", async () => {
    const { page, widthUsed } = await open(url, 340, { isMobile: true, hasTouch: true });
    await page.fill("#text", `<img src=x> ${"long".repeat(40)}`);
    await page.fill("#word", "good");
    await textsOf(page, ".tokens bdi").toContain("img");
    await textsOf(page, "#scores th").toContain("Affirmed");
    expect([await page.locator("img").count(), await widthUsed()]).toEqual([0, 340]);
    await page.fill("#word", "<img src=x>");
    await textsOf(page, "#scores .warning").toEqual([expect.stringContaining("<img src=x>")]);
    await page.fill("#text", "Estoy muy triste hoy");
    await textsOf(page, "#result").toEqual(["unknown The model does not read Spanish."]);
    await page.fill("#text", "a".repeat(LIMITS.explainedBytes + 1));
    await textsOf(page, "#result .warning").toEqual([expect.stringContaining("Split it up")]);
    expect(await page.locator("#result .label").count()).toBe(1);
  });
});
