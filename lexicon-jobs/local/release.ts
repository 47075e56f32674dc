const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees buffers at once, by transferring them to a closed port. Every view of them is then empty. Left to V8, a job's
 * chunks set off a full garbage collection for every 30 MB, and each new one lies in memory that is not in the cache.
 */
export function release(buffers: ArrayBufferLike[]): void {
  nowhere.postMessage(null, buffers as ArrayBuffer[]);
}
