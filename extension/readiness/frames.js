/* exported FrameReader */

/**
 * Gets the content of a document's visible frames. The parent posts a token into the frame, which
 * is how the two find each other; the content comes back through the worker, out of the page's reach.
 */
class FrameReader {
  /** A video player has only its controls to read; its address says more. */
  static #PLAYER = /^https:\/\/(player\.|[\w.]*youtube(-nocookie)?\.com\/embed\/)/;

  /** @typedef {{html?: string, length?: number, notes?: string[], drawings?: Drawing[], hasOpenRequest?: boolean, heardAt?: number, failed?: boolean}} Answer */
  #reader;
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  /** @type {Map<HTMLIFrameElement, Promise<Answer>>} */
  #reads = new Map();

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** @param {{token: string} & Answer} message from the reader in a frame */
  onAnswer(message) {
    Object.assign(this.#answers.get(message.token) ?? {}, message, { heardAt: Date.now() });
    this.#reader.activity.notify();
  }

  /** Reads the frames that have not been read yet, all at once. @param {Capture} capture */
  async read({ frames, meter }) {
    for (const frame of frames) {
      if (!this.#reads.has(frame)) this.#reads.set(frame, this.#readFrame(frame, meter.state === "content"));
    }
    return Promise.all(frames.map((frame) => this.#reads.get(frame)));
  }

  /** @param {string} html @param {Capture} capture @returns {Promise<{html: string, length: number}>} with each slot filled */
  async fill(html, capture) {
    const answers = await this.read(capture);
    const { notes } = this.#reader.waiter;
    const fillings = answers.map((answer, index) => {
      const frame = capture.frames[index];
      const address = frame.src.startsWith("http") ? frame.src : "";
      for (const note of answer.length || answer.hasOpenRequest ? answer.notes : []) notes.add(note);
      if (answer.html === undefined && address) {
        notes.add(Capture.notRead(`a frame. Try its own URL: ${address.slice(0, 200)}`));
      } else if (frame.isConnected && (frame.srcdoc ? answer.html === undefined : /^(blob|data):/.test(frame.src) && !answer.length)) {
        // Mostly a document in a viewer, which has no text to give.
        notes.add(Capture.notRead("a frame. The page itself made it, so it has no URL to try."));
      }
      if (answer.length) return `<div${Markup.attribute("data-frame", address)}>${answer.html}</div>`;
      return Capture.unread(frame) + (answer.html?.match(/<!--links [^>]*>/g)?.join("") ?? "");
    });
    const length = answers.reduce((sum, answer) => sum + (answer.length ?? 0), 0);
    return { html: Capture.fillSlots(html, fillings), length };
  }

  /** @param {HTMLIFrameElement} frame @param {boolean} parentHasText @returns {Promise<Answer>} */
  async #readFrame(frame, parentHasText) {
    if (FrameReader.#PLAYER.test(frame.src)) return { html: "" };
    const reader = this.#reader;
    // A lazy frame loads when it comes into view, which in a hidden tab is never.
    if (frame.loading === "lazy") frame.loading = "eager";
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    /** @type {Answer} */
    const answer = {};
    this.#answers.set(token, answer);
    reader.send({ op: "expect", token });

    const isThirdParty = parentHasText && URL.parse(frame.src)?.origin !== origin;
    let deadline = reader.deadline - BUDGETS.frameHandover;
    const isLarge = frame.offsetWidth * frame.offsetHeight > innerWidth * innerHeight * 0.4;
    const budget = isLarge ? BUDGETS.largeThirdPartyFrame : BUDGETS.thirdPartyFrame;
    if (isThirdParty) deadline = Math.min(deadline, Date.now() + budget);
    const startedAt = Date.now();
    let activeAt = startedAt;
    let calledAt = 0;
    while (
      answer.html === undefined &&
      !answer.failed &&
      frame.contentWindow &&
      Date.now() < deadline + BUDGETS.frameHandover
    ) {
      if (Date.now() - calledAt >= BUDGETS.frameCall) {
        calledAt = Date.now();
        // Until its page arrives, a frame holds an empty one.
        const isPlaceholder =
          frame.src.startsWith("http") && !frame.srcdoc && frame.contentDocument?.URL === "about:blank";
        if (!isPlaceholder) {
          const { pictures, links } = reader.job;
          frame.contentWindow.postMessage(
            { web2md: token, deadline, needsText: !parentHasText, isOnDark: Visibility.isInDark(frame), pictures, links },
            "*",
          );
        }
        if (!answer.heardAt && (await reader.requests()).some(({ mayAnswer }) => mayAnswer)) activeAt = Date.now();
      }
      const isOverdue = parentHasText && Date.now() - startedAt > BUDGETS.loadingFrame;
      if (!answer.heardAt && (isOverdue || Date.now() - activeAt > BUDGETS.silentFrame)) break;
      await reader.clock.sleep(BUDGETS.quiet);
    }
    if (answer.heardAt || !frame.contentDocument?.body) return answer;
    return frame.contentDocument.URL === "about:blank" && frame.src.startsWith("http") ? answer : { html: "" };
  }
}
