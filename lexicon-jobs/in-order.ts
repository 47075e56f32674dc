/** Works on up to `window` items at once, and yields the results in the items' order. */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  window: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const source = (async function* () {
    yield* items;
  })();
  const pending: Promise<{ result: Result }>[] = [];
  let next: Promise<IteratorResult<Item>> | undefined;
  try {
    for (let isDone = false; !isDone || pending.length > 0; ) {
      if (!isDone && pending.length < window) next ??= source.next();
      // A result must not wait for the next item, which may come from a quiet pipe.
      const step = await Promise.race([pending[0], next].filter((promise) => promise !== undefined));
      if ("result" in step) {
        pending.shift();
        yield step.result;
      } else {
        [next, isDone] = [undefined, Boolean(step.done)];
        if (step.done) continue;
        const result = work(step.value).then((result) => ({ result }));
        // It is awaited in its turn.
        result.catch(() => {});
        pending.push(result);
      }
    }
  } finally {
    // Nothing may still be writing when the caller cleans up after a failure.
    await Promise.allSettled([...pending, next, source.return(undefined)]);
  }
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** For requests to a store, which mostly wait. */
export function mapAll<Item, Result>(items: Iterable<Item>, work: (item: Item) => Promise<Result>): Promise<Result[]> {
  return collect(mapInOrder(items, 16, work));
}
