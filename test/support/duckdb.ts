import { DuckDBInstance } from "@duckdb/node-api";

/** Runs a query in which `posts` is the Parquet files of a folder. DuckDB may fetch no extension. */
export async function queryPosts(folder, sql) {
  const duckdb = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    threads: "1",
  });
  const connection = await duckdb.connect();
  try {
    await connection.run(`CREATE VIEW posts AS FROM read_parquet('${folder}/*.parquet', union_by_name = true)`);
    return (await connection.runAndReadAll(sql)).getRowObjectsJS();
  } finally {
    connection.closeSync();
    duckdb.closeSync();
  }
}
