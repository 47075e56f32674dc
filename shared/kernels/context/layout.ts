// What the context layer's kernels and the engine agree on. Both compilers read this file.

/**
 * A word's row has a 32-bit integer for each lane. From the top it holds three signed fractions: the gate that the state
 * is multiplied by, the input that is added to it, and the offset that it is read with. The first half of the lanes run forwards.
 */
export const GATE_BITS = 11;
export const INPUT_BITS = 11;
export const OFFSET_BITS = 10;
/** An input or an offset lies within this of zero. */
export const RANGE = 4;

/** What a run of words gives for each lane: its highest output, the sum of its outputs over the root of their number, and its last state. */
export const POOLS = 3;
/** A word's fields, as floats: every lane's gate, then every input, then every offset. */
export const FIELDS = 3;
