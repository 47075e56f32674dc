import type { Store } from "../store.ts";

type Output = readonly [key: string, bytes: Uint8Array];

/**
 * Replaces all of the objects, or none if one cannot be written. An object appears only when its body ends, so each
 * body is held open until the later ones are in place, and the last appears once all are written.
 */
export async function putTogether(store: Store, entries: readonly Output[]): Promise<void> {
  if (entries.length === 0) return;
  const [[key, bytes], ...later] = entries;
  async function* body(): AsyncGenerator<Uint8Array> {
    yield bytes;
    await putTogether(store, later);
  }
  await store.put(key, body());
}
