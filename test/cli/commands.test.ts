import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { loadModel } from "../../library/index.ts";
import { CLI, undertone } from "../support/command.ts";
import { fileWith, freshPath, jsonLines } from "../support/files.ts";
import { asTsv, inventPosts } from "../support/posts.ts";

const model = await loadModel();
const data = fileWith("data.tsv", asTsv(inventPosts(300)));

function start(args) {
  const child = spawn(process.execPath, [CLI, ...args]);
  onTestFinished(() => child.kill());
  return child;
}

describe("score", () => {
  it("prints a line for each argument, or for each line of standard input", () => {
    expect(undertone(["score", "I love it", "I hate it"]).stdout).toMatch(
      /^positive {2}\+\d\.\d\d {2}I love it\nnegative {2}-/,
    );
    const { stdout } = undertone(["score", "--json"], { input: "\ufeffI love it\r\n\nI hate it" });
    expect(jsonLines(stdout)).toEqual(model.scoreAll(["I love it", "", "I hate it"]));
  });

  it("colours an explanation by word, and passes no control code of the user's on", () => {
    const { stdout } = undertone(["score", "--explain", "lovely but awful\x1b[2J"], { env: { FORCE_COLOR: "1" } });
    expect(stdout).toContain("\x1b[32mlovely");
    expect(stdout).toContain("\x1b[31mawful");
    expect(stdout).not.toContain("\x1b[2J");
  });
});

it("builds a lexicon, trains with it, and evaluates the model", () => {
  const [lexicon, trained] = [freshPath("mine"), freshPath("mine.model")];
  expect(undertone(["lexicon", "build", data, "-o", lexicon]).stderr).toContain("100 positive and 100 negative");
  const [zorbly, good] = jsonLines(undertone(["lexicon", "show", lexicon, "Zorbly", "good", "--json"]).stdout);
  expect(zorbly.affirmative.score).toBeGreaterThan(3);
  expect(good.negated).toEqual(good.base);
  expect(undertone(["lexicon", "show", lexicon, "--top", "2"]).stdout.trimEnd().split("\n")).toHaveLength(5);

  expect(undertone(["train", data, "-o", trained, "--lexicon", lexicon, "--folds", "2"])).toMatchObject({
    status: 0,
    stdout: "",
  });
  const other = fileWith("other.tsv", asTsv(inventPosts(90, 2)));
  const metrics = JSON.parse(undertone(["evaluate", other, "--model", trained, "--json"]).stdout);
  expect(metrics).toMatchObject({ count: 90, accuracy: 1, macroRecall: 1, fAvg: 1 });
  expect(JSON.parse(undertone(["score", "--json", "zorbly", "--model", trained]).stdout).label).toBe("positive");
  undertone(["train", data, "-o", trained, "--lexicon", lexicon, "--recipe", "fast"]);
  expect(undertone(["score", "--explain", "--json", "zorbly", "--model", trained]).stdout).toContain("lexicon mine");
});

describe("annotate", () => {
  it("writes results to standard output, and the summary to standard error", () => {
    const { stdout, stderr, status } = undertone(["annotate", "-"], { input: '{"text":"yay!"}\nnonsense\n' });
    expect(jsonLines(stdout)).toMatchObject([
      { id: "1", text: "yay!" },
      { id: "2", error: expect.any(String) },
    ]);
    expect(stderr).toMatch(/Scored 1 post.*\n1 record could not be read. standard input, line 2/);
    expect(status).toBe(0);
  });

  it("ends quietly when its reader has had enough", async () => {
    const child = start(["annotate", fileWith("a.txt", "some text\n".repeat(200_000))]);
    const errors = child.stderr.toArray();
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(await errors).toEqual([]);
  });

  it("leaves no file behind after Ctrl-C", async () => {
    const output = freshPath("out.tsv");
    const child = start(["annotate", "-", "-o", output]);
    child.stdin.on("error", () => {}).write("some text\n".repeat(100_000));
    await vi.waitFor(() => expect(readdirSync(dirname(output))).toHaveLength(1), 20_000);
    child.kill("SIGINT");
    await once(child, "exit");
    expect(readdirSync(dirname(output))).toEqual([]);
  });
});

it("serves on 127.0.0.1, and says when the port is taken", async () => {
  const [banner] = await once(start(["serve", "--port", "0"]).stderr, "data");
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(banner);
  const post = (body) => fetch(`${address}/v1/score`, { method: "POST", body });
  expect((await post("x".repeat(6_000_000))).status).toBe(413);
  expect(await (await post('{"text":"très bien 😍"}')).json()).toEqual({
    ...model.score("très bien 😍"),
    model: model.id,
  });
  expect(undertone(["serve", "--port", port]).stderr).toMatch(/in use.*--port/);
});

it("serves with --language as the default of its requests", async () => {
  const [banner] = await once(start(["serve", "--port", "0", "--language", "de"]).stderr, "data");
  const response = await fetch(`${/http:\S+/.exec(banner)}/v1/score`, { method: "POST", body: '{"text":"good"}' });
  expect(await response.json()).toMatchObject({ language: "de" });
});

it.each([
  [["annotate", "missing.txt"], /Cannot read missing.txt: there is no such file/],
  [["annotate", "."], /it is a folder/],
  [["annotate", data, "-o", freshPath("out.doc")], /End it in .jsonl/],
  [["annotate", data, "-o", `${data}/out.csv`], /Cannot write.*not a folder/],
  [["annotate", data, "--text-column", "body"], /no column "body"/],
  [["annotate", data, "--threads", "0"], /whole number from 1/],
  [["score", "hi", "--model", data], /not an Undertone model/],
  [["score", "hi", "--model", fileWith("cut.model", model.bytes.subarray(0, 9999))], /cut.model is damaged/],
  [["score", "hi", "--model", "missing.model"], /Cannot read missing.model/],
  [
    ["train", fileWith("a.tsv", "label\ttext\n1\tyes\n"), "-o", freshPath("m")],
    /line 2: "1" is not a label.*--label-map/,
  ],
  [["train", fileWith("a.tsv", "label\ttext\npos\tyes\n"), "-o", freshPath("m")], /two classes/],
  [["train", data, "-o", data], /would overwrite the input/],
  [["evaluate", fileWith("a.csv", "id,text\n1,yes\n")], /no label column/],
  [["evaluate", fileWith("a.tsv", "")], /no labelled rows/],
  [["lexicon", "build", data, "-o", freshPath("l"), "--seeds", fileWith("s", "a positive\nb up")], /line 2: "b up"/],
  [["lexicon", "show", "."], /not a lexicon/],
])("fails with a cause and no stack trace (%#)", (args, message) => {
  const { status, stdout, stderr } = undertone(args);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout]).toEqual([1, ""]);
});

it("score warns of input that is not UTF-8, and reads it once its encoding is named", () => {
  const input = Buffer.from("\x93\xfa\x96\x7b\x8c\xea\n", "latin1");
  expect(undertone(["score"], { input }).stderr).toContain("--encoding");
  const { stdout, stderr } = undertone(["score", "--encoding", "shift_jis"], { input });
  expect([stdout, stderr]).toEqual([expect.stringContaining("日本語"), ""]);
});

it.each([
  [["annotate"], '"text":"good day"'],
  [["corpus", "filter"], "good day"],
  [["best-worst", "tuples"], "Item1"],
])("%j takes a dash for standard output", (command, printed) => {
  const input = fileWith("a.txt", "good day\nbad\nfine\nawful\n");
  expect(undertone([...command, input, "-o", "-"], { cwd: dirname(input) }).stdout).toContain(printed);
  expect(readdirSync(dirname(input))).toEqual(["a.txt"]);
});

it("does not write over the user's table of words", () => {
  const words = fileWith("words.tsv", "sick\tpositive\n");
  const { stderr } = undertone(["annotate", fileWith("a.txt", "sick\n"), "--words", words, "-o", words]);
  expect(stderr).toContain("would overwrite");
});

it.each([
  [["train", "a.tsv", "-o", "-"], "cannot go to standard output"],
  [["corpus", "describe", "a.tsv", "--figure", "a.png"], "end the name in .svg"],
  [["experiment", "baselines", "a.tsv", "--test", "empty.tsv"], "no labelled rows in empty.tsv"],
])("refuses %j before any work", (args, message) => {
  const cwd = dirname(fileWith("a.tsv", "label\ttext\npos\tgood\nneg\tbad\n"));
  writeFileSync(join(cwd, "empty.tsv"), "label\ttext\n");
  expect(undertone(args, { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

it("best-worst takes answers and headers as people type them, and names items that look alike", () => {
  const answers = "Item 1,Item 2,Item 3,Best Item,Worst Item\ngood,bad,ok,Good,BAD\nGOOD,bad,ok,GOOD,bad\n";
  const { stdout, stderr } = undertone(["best-worst", "score", fileWith("a.csv", answers)]);
  expect(stdout).toContain("good\t1.000\t1\t0\t1\nGOOD\t1.000\t1\t0\t1\nok\t0.000\t0\t0\t2\nbad\t-1.000");
  expect(stderr).toContain('scored apart: "good" and "GOOD"');
});
