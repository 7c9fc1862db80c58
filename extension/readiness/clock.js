/* exported Clock */

/** Time that runs at full speed in a hidden tab, where setTimeout does not. */
class Clock {
  /** A wait on shared memory is timed by the engine, which throttles nothing and sends no message.
   * Where policy turns WebAssembly off, the slow timer has to do. */
  #cell =
    globalThis.WebAssembly && new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
  #channel = new MessageChannel();
  /** @type {(() => void)[]} */
  #turns = [];

  constructor() {
    this.#channel.port1.onmessage = () => this.#turns.shift()();
  }

  /** @param {number} ms */
  async sleep(ms) {
    if (!this.#cell) return new Promise((resolve) => setTimeout(resolve, ms));
    await Atomics.waitAsync(this.#cell, 0, 0, Math.max(Math.ceil(ms), 1)).value;
  }

  /** Lets the work that is queued for background threads, such as starting a request, run first.
   * Compiling an empty module is the one way to join that queue from any page. */
  async backgroundTurn() {
    await globalThis.WebAssembly?.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).catch(() => {});
  }

  /** Lets the tasks that are already queued run first. @returns {Promise<void>} */
  turn() {
    return new Promise((resolve) => {
      this.#turns.push(resolve);
      this.#channel.port2.postMessage(null);
    });
  }
}
