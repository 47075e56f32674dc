// What the writing kernels and the engine agree on. Both compilers read this file.

/** A fragment is a short, constant piece of output. Its first byte is its length. A class's name fits, escaped. */
export const FRAGMENT_BYTES = 208;

// Addresses. The first page holds the kernels' own constants.
export const VALUES = 1 << 16;
export const FRAGMENTS = VALUES + 320;
/** There is room for two fragments for each of 64 classes, one for each of 256 languages, and the constant ones. */
export const SOURCE = FRAGMENTS + 400 * FRAGMENT_BYTES;
