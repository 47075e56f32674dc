import { once } from "node:events";
import axe from "axe-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { startServer } from "../../cli/local-server.ts";
import { createApi } from "../../functions/api/create-api.ts";
import { loadModel } from "../../library/index.ts";
import { LIMITS } from "../../shared/limits.ts";
import { AWKWARD_CLASSES, markerOf, modelOf, postOf } from "../shared/report/class-posts.ts";
import { CLEAR } from "../support/foreign-posts.ts";
import { hasChromium, useBrowser } from "./page-browser.ts";

const model = await loadModel();
const textsOf = (page, selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });
const select = (page, from, to) =>
  page.locator("#text").evaluate((box, span) => box.setSelectionRange(...span), [from, to]);
const settled = (page) => page.waitForFunction(() => !document.querySelector("[aria-busy]"));

const FILLER = "We stayed for four nights in March, in a room on the third floor. ".repeat(12);
const REVIEW = `${FILLER}The bathroom was dirty and the porter was rude.`;

const TWO_MINDS = "😍 Delta was great. <b>United</b> was awful.";

describe.skipIf(!hasChromium)("the page of undertone serve", () => {
  const open = useBrowser();

  /** `intercept` sees each request's body, and may hold it back or answer it. */
  async function serve({ served = model, language, width = 900, intercept, ...options } = {}) {
    const api = createApi(async () => served, console.error, { language });
    const explained = [];
    async function handle(event, context) {
      const body = JSON.parse(event.body || "{}");
      if (body.explain) explained.push(body.text);
      return (await intercept?.(body)) || api(event, context);
    }
    let server = await startServer(handle, 0);
    const { port } = server.address();
    const stop = () => server.close().closeAllConnections();
    const url = `http://127.0.0.1:${port}`;
    const opened = await open(url, width, options);
    onTestFinished(() => opened.page.close().finally(stop));
    return { ...opened, url, explained, stop, restart: async () => (server = await startServer(handle, port)) };
  }

  it("shows a model's own classes as text, likeliest first, with no score", async () => {
    const classes = ["1", "2", ...AWKWARD_CLASSES];
    const { page, widthUsed } = await serve({ served: await modelOf(classes), language: "en", width: 340 });
    for (const k of [2, 5, 7, 9]) {
      await page.fill("#text", postOf(k));
      await textsOf(page, ".headline, .probability.winner:first-child bdi").toEqual([classes[k], classes[k]]);
      await textsOf(page, ".key .up").toEqual([`+ pulls toward “${classes[k]}”`]);
      await textsOf(page, ".tokens .up bdi").toContain(markerOf(k));
      expect([await page.locator("img, div > .warning").count(), await widthUsed()]).toEqual([0, 340]);
    }
    expect((await page.locator(".probability bdi").allTextContents()).sort()).toEqual(classes.toSorted());
    expect(await page.locator(".probability:visible").count()).toBe(8);
    await select(page, 0, 3);
    await textsOf(page, "#phrase").toEqual(["This model does not score phrases."]);
  });

  it("explains a text once it is typed and looks a word up, by keyboard, loading nothing from outside", async () => {
    const { page, url, requests, faults, explained } = await serve();
    await page.locator("#text:focus").waitFor();
    await page.keyboard.type("not good");
    const { probabilities, tokens, baseline } = model.explain("not good");
    await textsOf(page, ".tokens bdi").toEqual(["not", "good"]);
    expect(explained.length).toBeLessThan(3);
    await textsOf(page, "#result .probability.negative").toEqual([
      `negative${Math.round(100 * probabilities.negative)}%`,
    ]);
    await textsOf(page, ".tokens small").toContainEqual(
      expect.stringContaining(`${tokens[1].contribution.toFixed(2)} negated`),
    );
    const text = await page.textContent("#result");
    const logOdds = Math.log(probabilities.positive / probabilities.negative);
    for (const part of ["Read as English", baseline.contribution.toFixed(2), `take that to ${logOdds.toFixed(2)}`])
      expect(text).toContain(part);
    for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
    await page.keyboard.type("great");
    const [{ lexicon, affirmative, negatedFirst, negated }] = model.lookUp("great").lexicons;
    const scores = [affirmative, negatedFirst, negated].map((score) =>
      expect.stringContaining(score?.toFixed(2) ?? "–"),
    );
    await textsOf(page, "#scores tr:nth-child(2) td").toEqual([lexicon, ...scores]);
    expect(requests.filter((request) => !request.startsWith(url))).toEqual([]);
    expect(faults).toEqual([]);
    expect(model.score(await page.getAttribute("#text", "placeholder")).probabilities.positive).toBeGreaterThan(0.75);
  });

  it("shows Arabic from right to left, marks Japanese as such, and looks a word up in the text's language", async () => {
    const { page, requests } = await serve();
    await page.fill("#text", CLEAR.ar.positive);
    await textsOf(page, ".headline .label").toEqual(["positive"]);
    const [first, second] = await Promise.all([0, 1].map((at) => page.locator(".tokens li").nth(at).boundingBox()));
    expect(first.x).toBeGreaterThan(second.x);
    await page.fill("#word", "最高");
    await page.fill("#text", CLEAR.ja.negative);
    await textsOf(page, ".headline .label").toEqual(["negative"]);
    expect((await page.locator(".tokens bdi:lang(ja)").allTextContents()).join("")).toBe(CLEAR.ja.negative);
    expect(await page.getAttribute(".tokens", "dir")).toBe("ltr");
    await textsOf(page, "#scores th").toContain("Affirmed");
    await select(page, 0, 2);
    await textsOf(page, "#phrase").toEqual(["This model does not score phrases in Japanese."]);
    await page.selectOption("#language", "In German");
    await settled(page);
    expect(requests.slice(-1)).toEqual([expect.stringContaining("?language=de")]);
  });

  it("scores exactly the selected characters", async () => {
    const { page } = await serve();
    await page.fill("#text", "amazing😍terrible service");
    const asked = page.waitForRequest((request) => request.postDataJSON()?.term?.from === 9);
    for (const _ of "terrible service") await page.keyboard.press("Shift+ArrowLeft");
    expect((await asked).postDataJSON().term).toEqual({ from: 9, to: 25 });
    await textsOf(page, "#phrase q, #phrase .label").toEqual(["terrible service", "negative"]);
  });

  it("grows the box for a long review, colours its strongest word fully, and keeps a phrase's answer in view", async () => {
    const { page } = await serve({ width: 340 });
    await page.fill("#text", REVIEW);
    await select(page, 0, REVIEW.length);
    await settled(page);
    await page.locator("#phrase .label").waitFor();
    const [box, answer] = [
      await page.locator("#text").boundingBox(),
      await page.locator("#phrase .label").boundingBox(),
    ];
    expect(box.height).toBeGreaterThan(250);
    expect([answer.y + answer.height < 700, answer.x + answer.width < 340]).toEqual([true, true]);
    const alphas = await page
      .locator(".tokens li")
      .evaluateAll((chips) =>
        chips.map((chip) => Number.parseFloat(getComputedStyle(chip).backgroundColor.split(",")[3])),
      );
    expect(Math.max(...alphas)).toBeGreaterThan(0.3);
    expect(alphas.toSorted()[alphas.length >> 1]).toBeLessThan(0.1);
  });

  it("fits a phone, keeps markup as text, and words a refusal for a person", async () => {
    const { page, widthUsed } = await serve({ width: 340, isMobile: true, hasTouch: true });
    await page.fill("#text", `<img src=x> ${"long".repeat(40)}`);
    await page.fill("#word", "good");
    await textsOf(page, ".tokens bdi").toContain("img");
    await textsOf(page, "#scores th").toContain("Affirmed");
    expect([await page.locator("img").count(), await widthUsed()]).toEqual([0, 340]);
    await page.fill("#word", "one two three");
    await page.fill("#text", "Мне сегодня очень грустно");
    await textsOf(page, "#result, #scores").toEqual([
      "unknown The model does not read Russian.",
      "Look up one word or two.",
    ]);
    await page.fill("#word", "..");
    await page.fill("#text", "a".repeat(LIMITS.explainedBytes + 1));
    await settled(page);
    await textsOf(page, "div > .warning").toEqual(["This text is too long to explain. Try a part of it."]);
    expect(await page.locator("#result .label").count()).toBe(1);
  });

  it("marks and then withdraws an old answer while the server is silent, cancels, and recovers from a restart", async () => {
    const intercept = ({ text }) => text === "held" && new Promise(() => {});
    const { page, explained, stop, restart } = await serve({ intercept });
    await page.fill("#text", "so good");
    await textsOf(page, ".headline .label").toEqual(["positive"]);
    await page.fill("#text", "held");
    expect(await page.getAttribute("#result", "aria-busy")).toBe("true");
    await textsOf(page, "#waiting, #result").toEqual([expect.stringContaining("Waiting for the server"), ""]);
    const cancelled = once(page, "requestfailed");
    await page.fill("#text", "held on");
    expect((await cancelled)[0].failure().errorText).toContain("ABORTED");
    await settled(page);
    stop();
    const refused = once(page, "requestfailed");
    await page.fill("#text", "so awful");
    await refused;
    await restart();
    await textsOf(page, "#waiting, .headline .label").toEqual(["", "negative"]);
    expect(explained.at(-1)).toBe("so awful");
  });

  it("waits for an input method, and sends a screen reader only a label that has changed", async () => {
    const { page, explained } = await serve();
    await page.evaluate(() => {
      window.heard = [];
      for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert]"))
        new MutationObserver(() => heard.push(region.textContent)).observe(region, { childList: true, subtree: true });
    });
    for (const piece of ["so good", " and lovely"]) {
      await page.keyboard.type(piece);
      await settled(page);
    }
    await page.fill("#text", "");
    const session = await page.context().newCDPSession(page);
    await session.send("Input.imeSetComposition", { text: "오ㄴ", selectionStart: 2, selectionEnd: 2 });
    await page.waitForTimeout(300);
    await session.send("Input.insertText", { text: "오늘은 정말 좋은 하루였어요" });
    await settled(page);
    expect(explained).not.toContain("오ㄴ");
    expect(await page.evaluate("heard")).toEqual(["The text is positive.", "", "The model does not read Korean."]);
  });

  it("shows targets and sentences, and passes an accessibility check in light, dark and print", async () => {
    const { page } = await serve({ width: 340 });
    await page.fill("#targets", " Delta, Ryanair,, Delta, united");
    await page.fill("#word", "good");
    await page.fill("#text", TWO_MINDS);
    await select(page, 13, 18);
    const { sentences, targets } = model.score(TWO_MINDS, { sentences: true, targets: ["Delta", "united"] });
    const sure = ({ label, probabilities }) => `${Math.round(100 * probabilities[label])}%`;
    await textsOf(page, "#sentences p, #toward p, #phrase q").toEqual([
      "great",
      expect.stringContaining("Mixed"),
      `😍 Delta was great. positive ${sure(sentences[0])}`,
      `<b>United</b> was awful. negative ${sure(sentences[1])}`,
      `Delta positive ${sure(targets[0])}`,
      "Ryanair not mentioned",
      `united negative ${sure(targets[1])}`,
    ]);
    await settled(page);
    await page.evaluate(axe.source);
    for (const [media, colorScheme, scheme] of [
      ["screen", "light", "light"],
      ["screen", "dark", "dark"],
      ["print", "dark", "light"],
    ]) {
      await page.emulateMedia({ media, colorScheme });
      expect(await page.evaluate("getComputedStyle(document.body).colorScheme")).toBe(scheme);
      expect((await page.evaluate("axe.run()")).violations).toEqual([]);
    }
  });
});
