import { MAX_PAGE_BYTES } from "./limits.js";

/** A failure with one of the codes of docs/errors.md. The message is its cause, a short clause. */
export class BridgeError extends Error {
  /** @param {string} code @param {string} cause @param {string} [step] in place of the code's usual one */
  constructor(code, cause, step) {
    super(cause);
    this.code = code;
    this.step = step;
  }
}

const NETWORK_CAUSES = new Map([
  ["ERR_NAME_NOT_RESOLVED", "was not found"],
  ["ERR_CONNECTION_REFUSED", "refused the connection"],
  ["ERR_CONNECTION_RESET", "dropped the connection"],
  ["ERR_CONNECTION_CLOSED", "dropped the connection"],
  ["ERR_EMPTY_RESPONSE", "closed the connection without an answer"],
  ["ERR_SSL_PROTOCOL_ERROR", "does not speak https; try http"],
  ["ERR_TOO_MANY_REDIRECTS", "redirects in a loop"],
  ["ERR_UNSAFE_PORT", "is on a port that the browser refuses"],
  ["ERR_BLOCKED_BY_ADMINISTRATOR", "is blocked by the browser's policy"],
  ["ERR_BLOCKED_BY_CLIENT", "is blocked by the browser or an extension"],
]);

/** @param {string} url @param {string} netError Chrome's name for it, such as "net::ERR_FAILED" */
export function networkError(url, netError) {
  const name = netError.replace("net::", "");
  const { host } = new URL(url);
  if (name.includes("CLIENT_AUTH")) {
    const step = "Open the address in the browser and choose a certificate that the site accepts, then ask again.";
    return new BridgeError("certificate_error", `${host} asks for a client certificate (${name})`, step);
  }
  if (/CERT|SSL/.test(name) && !NETWORK_CAUSES.has(name)) {
    return new BridgeError("certificate_error", `the connection to ${host} is not trusted (${name})`);
  }
  return new BridgeError("network_error", `${host} ${NETWORK_CAUSES.get(name) ?? "could not be reached"} (${name})`);
}

/** As `networkError`, for a tab, where the browser's warning about plain http looks like any other block.
 * @param {string} url @param {string} netError */
export function navigationError(url, netError) {
  if (!url.startsWith("http:") || netError !== "net::ERR_BLOCKED_BY_CLIENT") return networkError(url, netError);
  return new BridgeError(
    "network_error",
    `${new URL(url).host} uses plain http, and was stopped by the browser's "Always use secure connections" ` +
      "(HTTPS-First) prompt, or else by an extension (ERR_BLOCKED_BY_CLIENT)",
    'Open the address in the browser and choose "Continue to site", then ask again.',
  );
}

export function tooLarge() {
  return new BridgeError("too_large", `the page is over ${MAX_PAGE_BYTES / 2 ** 20} MiB`);
}

/** @param {unknown} text @returns {URL} */
export function webUrl(text) {
  const url = URL.parse(String(text));
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new BridgeError("invalid_url", "the browser reads only well-formed http and https addresses");
  }
  return url;
}
