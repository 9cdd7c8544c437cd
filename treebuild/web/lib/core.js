// The WebAssembly core, which csrc/protocol/web.cpp binds. requests.cpp there says what to ask.
import { errorOf } from "./errors.js";

const [NULL, FLAG, INTEGER, REAL, TEXT, , LIST, MAP] = Array(8).keys();
// A module whose one function holds a vector instruction and a `try`, as the core's do.
const PROBE = "AGFzbQEAAAABBAFgAAADAgEACgwBCgAGQEEA/Q8aCws=";

/** @param {string} text */
function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

export class Core {
  static get available() {
    return (
      typeof WebAssembly === "object" &&
      typeof DecompressionStream === "function" &&
      WebAssembly.validate(fromBase64(PROBE))
    );
  }

  /** @type {string[]} Those of the last reply. */
  notes = [];
  /** @type {Record<string, any>} */
  #exports = {};
  /** @type {any[]} */
  #stack = [];
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  /**
   * @param {string} packed Gzipped, in Base64.
   * @param {() => void} pulse It is called about every millisecond of a search.
   */
  static async load(packed, pulse = () => {}) {
    // Not a Blob: WebKit cannot read one in the worker of a local file.
    const stream = new Response(fromBase64(packed)).body?.pipeThrough(
      new DecompressionStream("gzip"),
    );
    const core = new Core();
    const proc_exit = () => {
      throw new Error("the solver stopped");
    };
    /** @type {Record<string, Function>} */
    const used = { pulse, proc_exit, give: core.#receive.bind(core) };
    // The C library's other imports do nothing. Without a clock, no search has a deadline.
    const imports = new Proxy({}, { get: (_, name) => used[String(name)] ?? (() => 0) });
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(), {
      env: imports,
      wasi_snapshot_preview1: imports,
    });
    core.#exports = instance.exports;
    core.#exports._initialize();
    return core;
  }

  /** The result. A refusal is thrown. @param {object} request @returns {any} */
  ask(request) {
    this.#send(request);
    this.#exports.ask();
    const reply = this.#stack.pop();
    if (reply.error) throw errorOf(reply);
    this.notes = reply.notes;
    return reply.result;
  }

  /** @param {unknown} value */
  #send(value) {
    const { take, room, memory } = this.#exports;
    if (typeof value === "string") {
      const bytes = this.#encoder.encode(value);
      const start = room(bytes.length); // First, since it may replace the buffer.
      new Uint8Array(memory.buffer, start).set(bytes);
      take(TEXT, 0);
    } else if (typeof value === "object" && value) {
      const items = Array.isArray(value) ? value : Object.entries(value).flat();
      for (const item of items) this.#send(item);
      take(items === value ? LIST : MAP, items.length);
    } else if (typeof value === "number") take(Number.isSafeInteger(value) ? INTEGER : REAL, value);
    else take(typeof value === "boolean" ? FLAG : NULL, Number(value ?? 0));
  }

  /** @param {number} kind @param {number} number @param {number} start */
  #receive(kind, number, start) {
    const stack = this.#stack;
    if (kind >= LIST) {
      const items = stack.splice(stack.length - number);
      const pairs = () => items.flatMap((key, i) => (i % 2 ? [] : [[key, items[i + 1]]]));
      stack.push(kind === LIST ? items : Object.fromEntries(pairs()));
    } else if (kind === TEXT) {
      stack.push(this.#decoder.decode(new Uint8Array(this.#exports.memory.buffer, start, number)));
    } else stack.push(kind === NULL ? null : kind === FLAG ? number !== 0 : number);
  }
}
