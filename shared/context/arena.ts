import { type ContextKernels, contextKernels, FIRST_FREE_BYTE, PAGE_BYTES } from "../kernels/instantiate.ts";

/** The context kernels with their memory. An address divided by four is an index of `floats` and `integers`. */
export class Arena {
  private readonly memory = new WebAssembly.Memory({ initial: 1 });
  readonly kernels: ContextKernels = contextKernels(this.memory);
  // Reserving may replace these views.
  bytes = new Int8Array(0);
  floats = new Float32Array(0);
  integers = new Int32Array(0);
  private free = FIRST_FREE_BYTE;

  /** The address of that many four-byte zeros. */
  reserve(count: number): number {
    const address = this.free;
    this.free += 64 * Math.ceil(count / 16);
    if (this.free > this.bytes.length) {
      // Growing sets off a full garbage collection, and pages cost nothing until they are used.
      this.memory.grow(Math.ceil((2 * this.free - this.bytes.length) / PAGE_BYTES));
      const { buffer } = this.memory;
      [this.bytes, this.floats, this.integers] = [
        new Int8Array(buffer),
        new Float32Array(buffer),
        new Int32Array(buffer),
      ];
    }
    return address;
  }

  place(values: Float32Array): number {
    const address = this.reserve(values.length);
    this.floats.set(values, address / 4);
    return address;
  }

  floatsAt(address: number, count: number): Float32Array {
    return this.floats.subarray(address / 4, address / 4 + count);
  }
}
