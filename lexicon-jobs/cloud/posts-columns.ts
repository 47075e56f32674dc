/**
 * The columns of the posts table, in Glue's types. Every file has exactly these, whatever its input and model: users' columns
 * and classes are keys of maps, where no name can be illegal, be folded to lower case or collide with one of ours.
 * Athena matches columns by name, so older files stay readable if one is added, but not if one is renamed or retyped.
 */
export const POSTS_COLUMNS = {
  id: "string",
  text: "string",
  label: "string",
  score: "double",
  positive: "double",
  negative: "double",
  neutral: "double",
  coverage: "double",
  language: "string",
  error: "string",
  model_id: "string",
  source_file: "string",
  source_row: "bigint",
  source_columns: "map<string,string>",
  probabilities: "map<string,double>",
  targets: "string",
  sentences: "string",
  mixed: "boolean",
} as const;

export type PostsColumn = keyof typeof POSTS_COLUMNS;
