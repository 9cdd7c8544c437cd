// Loads the WebAssembly core, and passes numbers to and from csrc/web.cpp.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(count: number) => number} request
 * @property {() => number} call
 */

export class Core {
  /** @type {(done: number, total: number, word: number) => void} */
  onProgress = () => {};
  /** @type {Exports} */
  exports = /** @type {any} */ (null);

  /** @param {string} packed Gzipped, in Base64. */
  static async load(packed) {
    // Not a Blob: WebKit cannot read one in the worker of a local file.
    const zipped = new Response(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)));
    const stream = zipped.body?.pipeThrough(new DecompressionStream("gzip"));
    const core = new Core();
    /** @type {Record<string, Function>} */
    const used = {
      progress: (/** @type {[number, number, number]} */ ...state) => core.onProgress(...state),
      proc_exit: () => {
        throw new Error("the solver stopped");
      },
    };
    // The C library's other imports do nothing. Without a clock, no search has a deadline.
    const imports = new Proxy({}, { get: (_, name) => used[String(name)] ?? (() => 0) });
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(), {
      env: imports,
      wasi_snapshot_preview1: imports,
    });
    core.exports = /** @type {any} */ (instance.exports);
    core.exports._initialize();
    return core;
  }

  /**
   * A list goes as its length and then its items.
   * @param {(number | number[])[]} values
   */
  call(...values) {
    const { memory, request, call } = this.exports;
    const flat = values.flatMap((value) =>
      typeof value === "number" ? value : [value.length].concat(value),
    );
    const start = request(flat.length); // First, since it may replace the buffer.
    new Float64Array(memory.buffer, start, flat.length).set(flat);
    const reply = call();
    if (!reply) throw new Error("the solver ran out of memory");
    const [count] = new Float64Array(memory.buffer, reply, 1);
    return Array.from(new Float64Array(memory.buffer, reply + 8, count));
  }
}
