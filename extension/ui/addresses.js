/** Addresses as a person reads them. Whatever could pass for another address stays encoded. */

/** Scripts with no twins of Latin letters. A host's label is decoded only if it is wholly in them. */
const PLAIN_LABEL = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー\d-]+$/u;
/** A stroke at a label's edge could pass for the slash that ends a host. */
const STROKE_AT_EDGE = /^[ノ丿乀乁丶〳ー]|[ノ丿乀乁丶〳]$/u;
const LEGIBLE = /[\p{L}\p{M}\p{N}、。・「」『』【】（）〜]/u;
/** Invisible letters, and right-to-left ones, which would reorder their neighbours. */
const MISLEADING = /[\p{DI}\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const KEPT_AROUND_A_DIFFERENCE = 5;
const LEAST_ROOM_FOR_A_PATH = 16;

/** @param {string} address @returns {string} with no credentials; unchanged unless it is http or https */
export function readableAddress(address) {
  const parts = partsOf(address);
  return parts.scheme + parts.host + parts.path.join("");
}

/** Each keeps its whole host, its end, and the places where it differs from the others.
 * @param {string[]} addresses @param {number} room in Latin letters @returns {string[]} */
export function shortAddresses(addresses, room) {
  const all = addresses.map(partsOf);
  return all.map(({ host, path }) => {
    const forks = all
      .filter((other) => other.host === host)
      .map((other) => path.findIndex((letter, at) => letter !== other.path[at]))
      .filter((at) => at >= 0);
    const kept = path.map((_, at) => !at || forks.some((fork) => Math.abs(at - fork) <= KEPT_AROUND_A_DIFFERENCE));
    let left = Math.max(room - widthOf([...host]), LEAST_ROOM_FOR_A_PATH) - widthOf(path.filter((_, at) => kept[at]));
    for (let at = path.length - 1; at > 0 && left > 0; at--) {
      if (!kept[at]) left -= widthOf([path[at]]);
      kept[at] = true;
    }
    return host + path.map((letter, at) => (kept[at] ? letter : kept[at - 1] ? "…" : "")).join("");
  });
}

/** @param {string[]} letters */
const widthOf = (letters) => letters.reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1), 0);

/** @param {string} address @returns {{scheme: string, host: string, path: string[]}} */
function partsOf(address) {
  const url = URL.parse(address);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return { scheme: "", host: "", path: [...address] };
  const host = url.hostname.split(".").map(readableLabel).join(".") + (url.port && `:${url.port}`);
  const path = (url.pathname + url.search + url.hash).replace(/%[c-f][\da-f](%[89ab][\da-f])+/gi, readableLetter);
  return { scheme: `${url.protocol}//`, host, path: [...path] };
}

/** @param {string} escapes the bytes of one letter, if the address is in UTF-8 */
function readableLetter(escapes) {
  const bytes = Uint8Array.from(escapes.split("%").slice(1), (hex) => parseInt(hex, 16));
  const letter = new TextDecoder().decode(bytes);
  return [...letter].length === 1 && LEGIBLE.test(letter) && !MISLEADING.test(letter) ? letter : escapes;
}

/** @param {string} label */
function readableLabel(label) {
  const text = label.startsWith("xn--") ? fromPunycode(label.slice(4)) : "";
  const isPlain = PLAIN_LABEL.test(text) && !STROKE_AT_EDGE.test(text) && !MISLEADING.test(text);
  // The browser's own encoder confirms that the name shown leads to this host.
  return isPlain && URL.parse(`http://${text}`)?.hostname === label ? text : label;
}

/** RFC 3492, which browsers offer only in the other direction. @param {string} code */
function fromPunycode(code) {
  const split = code.lastIndexOf("-");
  const letters = [...code.slice(0, Math.max(split, 0))];
  const digits = [...code.slice(split + 1)].map((digit) => (parseInt(digit, 36) + 26) % 36);
  for (let point = 128, place = 0, bias = 72, isFirst = true; digits.length; place++, isFirst = false) {
    let delta = 0;
    for (let weight = 1, k = 36; ; k += 36) {
      const [digit, least] = [digits.shift(), Math.min(Math.max(k - bias, 1), 26)];
      delta += digit * weight;
      if (!(digit >= least)) break;
      weight *= 36 - least;
    }
    const size = letters.length + 1;
    point += Math.floor((place + delta) / size);
    place = (place + delta) % size;
    if (!(point <= 0x10ffff)) return "";
    letters.splice(place, 0, String.fromCodePoint(point));
    delta = Math.floor(delta / (isFirst ? 700 : 2));
    delta += Math.floor(delta / size);
    for (bias = 0; delta > 455; bias += 36) delta = Math.floor(delta / 35);
    bias += Math.floor((36 * delta) / (delta + 38));
  }
  return letters.join("");
}
