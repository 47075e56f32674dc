import { FIRST_FREE_BYTE, learnKernels, PAGE_BYTES } from "../kernels/instantiate.ts";
import { withCapacity } from "../tables/grow.ts";
import { Random } from "./random.ts";
import { END_OF_TEXT, type NumberedCorpus } from "./token-corpus.ts";

export interface SkipGramSettings {
  readonly dimensions: number;
  readonly window: number;
  readonly negatives: number;
  readonly epochs: number;
  readonly learningRate: number;
  /** Words more frequent than this share of the corpus are thinned out. */
  readonly sampling: number;
  readonly seed: number;
}

export const SKIP_GRAM_DEFAULTS: SkipGramSettings = {
  dimensions: 128,
  window: 6,
  negatives: 3,
  epochs: 8,
  learningRate: 0.05,
  sampling: 1e-4,
  seed: 1,
};

/** Skip-gram with negative sampling (Mikolov et al. 2013). Returns a vector for each word, end to end. */
export function learnVectors(
  { counts, stream }: NumberedCorpus,
  settings: SkipGramSettings,
  onProgress?: (share: number) => void,
): Float32Array {
  const { epochs, learningRate } = settings;
  const learner = new Learner(counts, settings);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (let start = 0, texts = 0; start < stream.length; texts++) {
      const end = stream.indexOf(END_OF_TEXT, start);
      const done = (epoch + start / stream.length) / epochs;
      learner.learnText(stream, start, end, learningRate * (1 - done));
      if (texts % 10_000 === 0) onProgress?.(done);
      start = end + 1;
    }
  }
  return learner.vectors();
}

/** Rarer words help to train the vectors, but their own are poor and would fill a model's file. */
export const KEPT_WORDS = 50_000;

/** Words, the commonest first, and their vectors end to end. */
export interface VectorTable {
  readonly words: readonly string[];
  readonly vectors: Float32Array;
}

/** Learns from all the words, and keeps the commonest. */
export function commonVectors(
  corpus: NumberedCorpus,
  settings: SkipGramSettings,
  onProgress?: (share: number) => void,
): VectorTable {
  return {
    words: corpus.words.slice(0, KEPT_WORDS),
    vectors: learnVectors(corpus, settings, onProgress).slice(0, KEPT_WORDS * settings.dimensions),
  };
}

class Learner {
  /** The kernel takes 16 dimensions at a step, so each vector is padded to this length with zeros, which stay zeros. */
  private readonly stride: number;
  private readonly inputs: Float32Array;
  private readonly outputs: Float32Array;
  private readonly targets: Int32Array;
  private readonly scratch: Float32Array;
  private readonly learnWord: (...pointersAndSettings: number[]) => void;
  private readonly settings: SkipGramSettings;
  private readonly random: Random;
  private readonly keepChances: Float32Array;
  private readonly noise: Int32Array;
  private words = new Int32Array(256);

  constructor(counts: readonly number[], settings: SkipGramSettings) {
    const { dimensions, window, negatives, sampling, seed } = settings;
    const total = counts.reduce((sum, count) => sum + count, 0);
    this.stride = 16 * Math.ceil(dimensions / 16);
    const cells = counts.length * this.stride;
    const mostTargets = 2 * window * (1 + negatives);
    const memory = new WebAssembly.Memory({ initial: 1 + Math.ceil((8 * (cells + mostTargets)) / PAGE_BYTES) });
    this.learnWord = learnKernels(memory).learnWord;
    this.inputs = new Float32Array(memory.buffer, FIRST_FREE_BYTE, cells);
    this.outputs = new Float32Array(memory.buffer, FIRST_FREE_BYTE + 4 * cells, cells);
    this.targets = new Int32Array(memory.buffer, FIRST_FREE_BYTE + 8 * cells, mostTargets);
    this.scratch = new Float32Array(memory.buffer, FIRST_FREE_BYTE + 8 * cells + 4 * mostTargets, mostTargets);
    this.settings = settings;
    this.random = new Random(seed);
    for (let cell = 0; cell < cells; cell++) {
      if (cell % this.stride < dimensions) this.inputs[cell] = (this.random.fraction() - 0.5) / dimensions;
    }
    this.keepChances = Float32Array.from(counts, (count) => {
      const rarity = (sampling * total) / count;
      return Math.sqrt(rarity) + rarity;
    });
    this.noise = noiseTable(counts);
  }

  learnText(stream: Int32Array, start: number, end: number, rate: number): void {
    const length = this.thin(stream, start, end);
    const { words, targets, noise, random } = this;
    const { window, negatives } = this.settings;
    const size = 4 * this.stride;
    const [inputsAt, outputsAt] = [this.inputs.byteOffset, this.outputs.byteOffset];
    for (let position = 0; position < length; position++) {
      const reach = 1 + random.below(window);
      const last = Math.min(length - 1, position + reach);
      let near = 0;
      for (let other = Math.max(0, position - reach); other <= last; other++) {
        if (other !== position) targets[near++] = outputsAt + words[other] * size;
      }
      const count = near * (1 + negatives);
      for (let index = near; index < count; index++) {
        targets[index] = outputsAt + noise[random.below(noise.length)] * size;
      }
      const centre = inputsAt + words[position] * size;
      this.learnWord(centre, targets.byteOffset, count, near, this.scratch.byteOffset, size, rate);
    }
  }

  /** Closes up the padding, after which nothing more can be learned. */
  vectors(): Float32Array {
    const { inputs, stride } = this;
    const { dimensions } = this.settings;
    const wordCount = inputs.length / stride;
    for (let word = 1; word < wordCount; word++)
      inputs.copyWithin(word * dimensions, word * stride, word * stride + dimensions);
    return inputs.subarray(0, wordCount * dimensions);
  }

  /** Copies a text into `words`, leaving out some of its frequent words. Returns how many are left. */
  private thin(stream: Int32Array, start: number, end: number): number {
    this.words = withCapacity(this.words, end - start);
    let length = 0;
    for (let at = start; at < end; at++) {
      if (this.random.fraction() < this.keepChances[stream[at]]) this.words[length++] = stream[at];
    }
    return length;
  }
}

/** Each word, repeated in proportion to its count to the power of 3/4. */
function noiseTable(counts: readonly number[]): Int32Array {
  const rarest = counts[counts.length - 1];
  return Int32Array.from(counts.flatMap((count, word) => Array(Math.round((count / rarest) ** 0.75)).fill(word)));
}
