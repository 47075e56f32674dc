import { TOKEN_WEIGHTS } from "../../text/token-weights.ts";
import type { Recipe } from "../feature-group.ts";

/** Reads each word in its context, with the recurrence of shared/context in place of feature groups. */
export const context: Recipe = {
  parameters: TOKEN_WEIGHTS,
  groups: () => [],
  // It reads no clusters, but keeps them for the recipes that borrow its resources.
  needs: ["vectors", "clusters", "blind"],
  keepsKnownHashtags: true,
  hasEqualShares: true,
  loss: "logistic",
  costs: [],
};
