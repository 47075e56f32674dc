import { z } from "zod";

/** A list of targets in JSON, as a request and a settings file give it. */
export const NamedTargets = z.array(
  z.union([z.string(), z.strictObject({ name: z.string(), spellings: z.array(z.string()).optional() })]),
);
