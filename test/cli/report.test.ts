import { pathToFileURL } from "node:url";
import axe from "axe-core";
import Papa from "papaparse";
import { beforeAll, describe, expect, it } from "vitest";
import { AWKWARD_CLASSES, modelOf, postOf } from "../shared/report/class-posts.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshPath } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";
import { hasChromium, useBrowser } from "./page-browser.ts";

const MARKUP = "</svg><img src=x><script>alert(1)</script>";
const posts = inventPosts(300).map(({ text }, at) => ({
  text,
  place: ["Leeds", MARKUP][at % 2],
  when: at === 0 ? "01/02/2024" : `2024-03-0${1 + (at % 5)}`,
}));
const output = freshPath("out.html");
let run = undefined as never;
beforeAll(() => {
  run = undertone(["report", fileWith("a.csv", Papa.unparse(posts)), "-o", output, "--by", "place", "--time", "when"]);
});

it("says what it found, what it could not date, and what it wrote", () => {
  expect(run).toMatchObject({ status: 0, stdout: "" });
  expect(run.stderr).toMatch(
    /300 posts: [\d.]+% positive \(likely \d+–\d+%\)[\s\S]*date: 1\. .*line 2: .*--date-order[\s\S]*out\.summary\.csv/,
  );
});

it("crosses a second --by with the first", () => {
  const input = fileWith("a.csv", `text,a,b\n${"awful,x,y\nlovely,x,z\n".repeat(30)}`);
  const { stderr } = undertone(["report", input, "-o", freshPath("out.html"), "--by", "a", "--by", "b"]);
  expect(stderr).toMatch(/most negative group is "x × y"[\s\S]*include 58 repeats/);
});

it("says which languages it set apart, and takes --language", () => {
  const input = fileWith("a.txt", "lovely\n정말 최악이에요 다시는 안 탈래요\n");
  const said = (...flags) => undertone(["report", input, "-o", freshPath("out.html"), ...flags]).stderr;
  expect(said()).toContain("Set apart as unknown: 1 in Korean (ko).");
  expect(said("--language", "en")).toContain("Of 2 posts");
});

async function reportOnOwnClasses() {
  const classes = [...AWKWARD_CLASSES, "rare", "rarer"];
  const rows = AWKWARD_CLASSES.map((_, k) => ({ text: postOf(k), place: "Leeds", when: "2024-03-01" }));
  const [input, model] = [fileWith("a.csv", Papa.unparse(rows)), fileWith("a.model", (await modelOf(classes)).bytes)];
  const page = freshPath("own.html");
  const flags = ["--model", model, "--language", "en", "--by", "place", "--time", "when"];
  return { page, said: undertone(["report", input, "-o", page, ...flags]).stderr };
}
const own = await reportOnOwnClasses();

it("quotes the largest of a model's own classes, and counts the rest", () => {
  expect(own.said).toMatch(/^Of 8 posts: 12\.5% "<.*, 12\.5% "a, \\"b\\"", .*, and 2 smaller classes\.$/m);
});

describe.skipIf(!hasChromium)("the report in a browser", () => {
  const open = useBrowser();

  it("fits a phone with many classes and long names", async () => {
    const { page, faults, widthUsed } = await open(pathToFileURL(own.page).href, 340);
    for (const summary of await page.locator("summary").all()) await summary.click();
    expect([await page.locator("img").count(), faults, await widthUsed()]).toEqual([0, [], 340]);
  });

  it.each([1000, 340])("draws its charts at %i pixels, without scripts or requests", async (width) => {
    const { page, requests, faults, widthUsed } = await open(pathToFileURL(output).href, width);
    expect(await page.locator("figure:not(.multiples *) svg:visible").count()).toBe(4);
    expect(await page.locator("script, img").count()).toBe(0);
    expect(await page.locator("th bdi").allTextContents()).toContain(MARKUP);
    expect([requests.length, faults, await widthUsed()]).toEqual([1, [], width]);
  });

  it("turns dark with the browser, charts and all, and prints light with its tables open", async () => {
    const { page } = await open(pathToFileURL(output).href, 1000, { colorScheme: "dark" });
    const styleOf = (selector, name) =>
      page.evaluate(`getComputedStyle(document.querySelector("${selector}")).${name}`);
    const isLight = async (...what) => Number((await styleOf(...what)).match(/\d+/)[0]) > 128;
    const seen = async () => [
      await isLight("body", "backgroundColor"),
      await isLight("svg text", "fill"),
      await page.evaluate('document.querySelector("details table").checkVisibility()'),
    ];
    expect(await seen()).toEqual([false, true, false]);
    await page.emulateMedia({ media: "print" });
    expect(await seen()).toEqual([true, false, true]);
    // A browser that forces the light page dark leaves this colour as it is.
    expect(await styleOf("svg text", "fill")).toMatch(/^rgb\(1\d\d, /);
  });

  it.each([
    ["screen", "light"],
    ["screen", "dark"],
    ["print", "dark"],
  ])("passes an accessibility check on %s, in %s mode", async (media, colorScheme) => {
    const { page } = await open(pathToFileURL(output).href, 340);
    await page.emulateMedia({ media, colorScheme });
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run()")).violations).toEqual([]);
  });

  it("keeps a row's name in sight while its table scrolls", async () => {
    const { page } = await open(pathToFileURL(own.page).href, 340);
    await page.evaluate('document.querySelector(".ranges .scroll").scrollLeft = 300');
    const leftOf = async (selector) => (await page.locator(selector).first().boundingBox()).x;
    expect([await leftOf(".ranges tbody th"), (await leftOf(".ranges tbody td")) < 0]).toEqual([16, true]);
  });
});
