/** How many of its nearest clusters each word belongs to. */
export const CLUSTERS_PER_WORD = 3;

const ROUNDS = 4;
/** The centres are fitted to the commonest words, whose vectors are the best. */
const FITTED_WORDS = 20_000;

/** Spherical k-means. Returns each vector's CLUSTERS_PER_WORD nearest clusters, the nearest first. */
export function clusterVectors(vectors: Float32Array, dimensions: number, clusterCount: number): Uint16Array {
  const wordCount = vectors.length / dimensions;
  const fitted = Math.min(wordCount, FITTED_WORDS);
  const vectorOf = (word: number): Float32Array => vectors.subarray(word * dimensions, (word + 1) * dimensions);
  const nearest = new Uint16Array(wordCount * CLUSTERS_PER_WORD);
  let centres = Array.from({ length: clusterCount }, (_, index) =>
    vectorOf(Math.floor((index * fitted) / clusterCount)),
  );
  for (let round = 1; round < ROUNDS; round++) {
    const sums = centres.map(() => new Float32Array(dimensions));
    for (let word = 0; word < fitted; word++) {
      const sum = sums[nearestCentres(vectorOf(word), centres)[0]];
      for (const [axis, value] of vectorOf(word).entries()) sum[axis] += value;
    }
    centres = sums.map(toUnitLength);
  }
  for (let word = 0; word < wordCount; word++)
    nearest.set(nearestCentres(vectorOf(word), centres), word * CLUSTERS_PER_WORD);
  return nearest;
}

export function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

function nearestCentres(vector: Float32Array, centres: readonly Float32Array[]): Uint16Array {
  const best = new Uint16Array(CLUSTERS_PER_WORD);
  const closeness = new Float64Array(CLUSTERS_PER_WORD).fill(-Infinity);
  const products = productsWith(vector, centres);
  for (let index = 0; index < centres.length; index++) {
    const product = products[index];
    if (product <= closeness[CLUSTERS_PER_WORD - 1]) continue;
    const place = closeness.findIndex((other) => product > other);
    closeness.copyWithin(place + 1, place)[place] = product;
    best.copyWithin(place + 1, place)[place] = index;
  }
  return best;
}

/** Four centres at a time, since one sum alone waits for each addition. The last centre fills up the last four. */
function productsWith(vector: Float32Array, centres: readonly Float32Array[]): Float64Array {
  const products = new Float64Array(centres.length + 3);
  const centreAt = (index: number): Float32Array => centres[Math.min(index, centres.length - 1)];
  for (let index = 0; index < centres.length; index += 4) {
    const [first, second, third, fourth] = [
      centreAt(index),
      centreAt(index + 1),
      centreAt(index + 2),
      centreAt(index + 3),
    ];
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let axis = 0; axis < vector.length; axis++) {
      const value = vector[axis];
      a += value * first[axis];
      b += value * second[axis];
      c += value * third[axis];
      d += value * fourth[axis];
    }
    products[index] = a;
    products[index + 1] = b;
    products[index + 2] = c;
    products[index + 3] = d;
  }
  return products;
}
