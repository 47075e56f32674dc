import type { Layer } from "./layer.ts";

/** Layers that were tuned from the same start can be averaged, and the mean beats each of them (Wortsman et al. 2022). */
export function meanOf(layers: readonly Layer[]): Layer {
  const mean = (weightsOf: (layer: Layer) => Float32Array): Float32Array => {
    const sums = new Float32Array(weightsOf(layers[0]).length);
    for (const weights of layers.map(weightsOf)) for (let at = 0; at < sums.length; at++) sums[at] += weights[at];
    return sums.map((sum) => sum / layers.length);
  };
  const [first, second, own] = (["first", "second", "own"] as const).map((name) =>
    mean(({ network }) => network[name]),
  );
  const [readout, direct] = (["readout", "direct"] as const).map((name) => mean((layer) => layer[name]));
  return { ...layers[0], network: { ...layers[0].network, first, second, own }, readout, direct };
}
