import fc from "fast-check";

const BYTES = fc.oneof(fc.constantFrom(...Buffer.from('"\\,;\t\r\n[]{}:\0')), fc.nat(255));

/** Up to four places where some bytes are cut out and others put in. */
export const damage = fc.array(fc.tuple(fc.nat(2 ** 30), fc.nat(9), fc.array(BYTES, { maxLength: 4 })), {
  minLength: 1,
  maxLength: 4,
});

export const damaged = (original, edits, within = original.length) =>
  edits.reduce((bytes, [place, cut, added]) => {
    const at = place % within;
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + cut)]);
  }, original);
