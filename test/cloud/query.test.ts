import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { namedError } from "../../infra/emulator/named-error.ts";
import { getBytes } from "../../lexicon-jobs/store.ts";
import { loadModel, train } from "../../library/index.ts";
import { undertone } from "../support/command.ts";
import { queryPosts } from "../support/duckdb.ts";
import { fileWith, freshFolder, freshPath, jsonLines } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const model = await loadModel();
const PAGE = readFileSync("docs/querying.md", "utf8");
const PARQUET = { output: "parquet", report: false };

const glueTable = () => stack.template.all("Glue::Table")[0].properties.TableInput.StorageDescriptor;
const dataKeys = () => stack.keys(glueTable().Location.replace(`s3://${stack.bucket.name}/`, ""));
const putSettings = (folder, settings) => stack.put(`inbox/${folder}settings.json`, JSON.stringify(settings));

/** Over a copy of all that lies at the Glue table's location just now. */
async function query(sql) {
  const folder = freshFolder();
  for (const key of await dataKeys()) {
    expect(key).toMatch(/^\w+\/[0-9a-f]+\.parquet$/);
    writeFileSync(join(folder, basename(key)), await getBytes(stack.bucket, key));
  }
  return queryPosts(folder, sql);
}

const rowsOf = (key) => query(`FROM posts WHERE source_file = '${key}' ORDER BY source_row`);
const textsOf = async (key) => (await rowsOf(key)).map(({ text }) => text);
const invent = (count, seed) => inventPosts(count, seed).map(({ text }) => `${text} 😍日本 and some more words`);

async function upload(key, content) {
  await stack.put(key, Array.isArray(content) ? content.join("\n") : content);
  return stack.lastJob(key);
}

describe("Parquet output", () => {
  const AIRLINES = ["Aer Zorb", "Blimp & Co", "Çirrus"];
  const tweets = invent(900, 1).map((text, n) => ({ airline: AIRLINES[n % 3], text }));
  const csv = `tweet_id,airline,tweet\n${tweets.map(({ airline, text }, n) => `t${n},${airline},"${text}"\n`).join("")}`;

  beforeAll(async () => {
    await putSettings("", PARQUET);
    await putSettings("airlines/", { output: "parquet" });
    await stack.put("inbox/airlines/a.csv", `${csv}ru,Aer Zorb,Мне сегодня очень грустно\nbad,Aer Zorb,one,too many\n`);
    await stack.put("inbox/airlines/no-airline.txt", "I love it\n");
    await stack.settle();
  });

  it("answers the documented query", async () => {
    const expected = [...AIRLINES, null].map((airline) => {
      const texts = airline ? tweets.filter((row) => row.airline === airline).map(({ text }) => text) : ["I love it"];
      const results = texts.map((text) => model.score(text));
      const mean = (of) => results.reduce((sum, result) => sum + of(result), 0) / results.length;
      return {
        airline,
        posts: BigInt(results.length),
        mean_score: expect.closeTo(
          mean(({ score }) => score),
          2,
        ),
        percent_negative: expect.closeTo(100 * mean(({ label }) => +(label === "negative")), 0.9),
      };
    });
    const answer = await query(/```sql\n(.*?)```/s.exec(PAGE)[1]);
    expect(answer).toHaveLength(4);
    expect(answer).toEqual(expect.arrayContaining(expected));
  });

  it("has the columns and types of the Glue table and of the docs", async () => {
    const GLUE_TYPES = {
      VARCHAR: "string",
      DOUBLE: "double",
      BIGINT: "bigint",
      BOOLEAN: "boolean",
      "MAP(VARCHAR, VARCHAR)": "map<string,string>",
      "MAP(VARCHAR, DOUBLE)": "map<string,double>",
    };
    const found = (await query("DESCRIBE posts")).map((row) => ({
      Name: row.column_name,
      Type: GLUE_TYPES[row.column_type],
    }));
    expect(glueTable().Columns).toEqual(found);
    expect([...PAGE.matchAll(/^\| `(\w+)` +\| `(.+?)`/gm)].map(([, Name, Type]) => ({ Name, Type }))).toEqual(found);
  });

  it("leaves null what an unknown post and a bad record lack", async () => {
    const unscored = {
      score: null,
      positive: null,
      negative: null,
      neutral: null,
      probabilities: null,
      model_id: model.id,
    };
    expect((await rowsOf("inbox/airlines/a.csv")).slice(-2)).toMatchObject([
      { ...unscored, id: "ru", label: "unknown", language: "ru", error: null, source_row: 901n },
      { ...unscored, id: "bad", label: null, coverage: null, error: expect.stringMatching(/^Line 903: .* 4 cells/) },
    ]);
  });

  it("keeps the manifest and the report out of the table", async () => {
    const { output, report, rows } = await stack.json("annotated/airlines/a.csv.manifest.json");
    expect(await dataKeys()).toContain(output);
    expect(report).toBe("annotated/airlines/a.csv.report.html");
    expect(await rowsOf("inbox/airlines/a.csv")).toHaveLength(rows.out);
  });

  it("gives the command's results, and numbers rows across shards and notices", async () => {
    const content = invent(700, 2)
      .map((text, n) => JSON.stringify(n % 100 === 50 ? { delete: { status: { id: n } } } : { text }))
      .join("\n");
    const output = freshPath("out.jsonl");
    undertone(["annotate", fileWith("a.jsonl", content), "-o", output]);
    const expected = jsonLines(readFileSync(output, "utf8")).map(({ id, text, sentiment }) => {
      const { probabilities, ...results } = sentiment;
      return { id, text, ...results, ...probabilities, source_row: BigInt(id), source_columns: [] };
    });
    expect(expected).toHaveLength(693);
    await upload("inbox/stream.jsonl", content);
    expect(await rowsOf("inbox/stream.jsonl")).toMatchObject(expected);
  });

  it("keeps users' columns under any names, and their cells verbatim", async () => {
    const header = "Text,score,Score,source_file,User Name (€),n,n,,__proto__,sentiment_label";
    await upload("inbox/columns.csv", `${header}\n@bob lovely,007,B,mine,"two\n""lines""",=1+1,,x,y,z\n`);
    const [row] = await rowsOf("inbox/columns.csv");
    expect(row).toMatchObject({ id: "1", text: "@bob lovely", label: "positive", score: expect.any(Number) });
    expect(row.source_columns.map(({ key, value }) => [key, value])).toEqual([
      ["score", "007"],
      ["Score", "B"],
      ["source_file", "mine"],
      ["User Name (€)", 'two\n"lines"'],
      ["n", "=1+1"],
      ["n_7", null],
      ["_8", "x"],
      ["__proto__", "y"],
      ["sentiment_label", "z"],
    ]);
  });

  it("hides no input by its name, and lets no two collide", async () => {
    const keys = ["_a.txt", ".a.txt", "_x/day=1/a b.txt", "_x/day=1/a+b.txt", "é日.txt"].map(
      (name) => `inbox/names/${name}`,
    );
    await Promise.all(keys.map((key) => stack.put(key, "good\n")));
    await stack.settle();
    const found = await query("SELECT source_file FROM posts WHERE source_file LIKE 'inbox/names/%'");
    expect(found.map(({ source_file }) => source_file).sort()).toEqual(keys.sort());
  });

  it("names the model, and leaves null the class that it lacks", async () => {
    const two = await train(
      inventPosts(90).filter(({ label }) => label !== "neutral"),
      { cost: 1 },
    );
    await stack.put(`models/${two.id}/undertone.model`, two.bytes);
    await putSettings("two/", { ...PARQUET, model: two.id, language: "en" });
    await upload("inbox/two/a.txt", "good\n");
    const [{ positive, negative, neutral, coverage, model_id }] = await rowsOf("inbox/two/a.txt");
    expect({ neutral, model_id }).toEqual({ neutral: null, model_id: two.id });
    expect([positive + negative, coverage]).toEqual([expect.closeTo(1), expect.closeTo(two.score("good").coverage)]);
  });
});

describe("an input's rows", () => {
  const KEY = "inbox/again/a.txt";
  const [first, second, third] = [invent(700, 3), invent(400, 4), invent(5, 5)];

  it("are there once after a worker is killed mid-shard", async () => {
    await putSettings("again/", PARQUET);
    const killed = stack.killMidShard("score");
    await upload(KEY, first);
    expect(killed.count).toBe(1);
    expect(await textsOf(KEY)).toEqual(first);
  });

  it("stay through a job that fails with all its shards scored, and are replaced by its redrive", async () => {
    stack.watchRequests = ({ method, url }) => {
      if (method === "PUT" && url.includes(".parquet")) throw namedError("InvalidRequest", "No.", { statusCode: 400 });
    };
    expect(await upload(KEY, second)).toMatchObject({ state: "failed", isFault: true });
    stack.watchRequests = undefined;
    expect(await textsOf(KEY)).toEqual(first);
    await stack.command("redrive");
    expect((await stack.lastJob(KEY)).state).toBe("succeeded");
    expect(await textsOf(KEY)).toEqual(second);
  });

  it("are those of the later, shorter file when a job is superseded", async () => {
    stack.before("score", () => stack.put(KEY, third.join("\n")));
    await upload(KEY, first);
    expect((await stack.jobs(KEY)).slice(-2).map(({ state }) => state)).toEqual(["superseded", "succeeded"]);
    expect(await textsOf(KEY)).toEqual(third);
  });

  it("leave the table when the output is no longer Parquet, but not for a job that fails", async () => {
    await putSettings("again/", { output: "csv", format: "jsonl" });
    expect((await upload(KEY, "{broken\n")).state).toBe("failed");
    expect(await textsOf(KEY)).toEqual(third);
    await putSettings("again/", { output: "csv", report: false });
    expect((await upload(KEY, "good\n")).output).toBe("annotated/again/a.txt.csv");
    expect(await textsOf(KEY)).toEqual([]);
  });

  it("come back with Parquet, outlast the input, and are none for an empty file", async () => {
    await putSettings("again/", PARQUET);
    await upload(KEY, third);
    await stack.bucket.remove([KEY]);
    await stack.settle();
    expect(await textsOf(KEY)).toEqual(third);
    expect((await upload(KEY, "")).state).toBe("succeeded");
    expect(await textsOf(KEY)).toEqual([]);
  });
});
