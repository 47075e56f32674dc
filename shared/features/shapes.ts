import type { WordGroup } from "./feature-group.ts";
import { featureFamily } from "./feature-names.ts";

const [HASHTAG, NUMBER, PICTURE] = featureFamily("shape", 3);

/** Counts of hashtags, numbers and emoji, each recognised by the first byte of its normal form. */
export function shapes(value: number): WordGroup {
  return {
    name: "shape",
    scope: "word",
    emit({ forms, offsets }, index, sink) {
      const first = offsets[index + 1] > offsets[index] ? forms[offsets[index]] : 0;
      if (first === 0x23) sink.add(HASHTAG, value);
      else if (first >= 0x30 && first <= 0x39) sink.add(NUMBER, value);
      else if (first === 0xf0) sink.add(PICTURE, value);
    },
  };
}
