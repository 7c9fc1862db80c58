/** Removes a URL's user name and password from its page, where every relative link has inherited them. */

const IN_ATTRIBUTE = /( (?:href|src|data-frame)="https?:\/\/)[^/?#"\s]*@/g;

/**
 * @template {{url: string, html: string, notes: string[]}} Page
 * @param {Page} page
 * @param {URL} asked
 * @returns {Page}
 */
export function withoutCredentials(page, { username, password }) {
  const html = page.html.replace(IN_ATTRIBUTE, "$1");
  const login = password ? `${username}:${password}` : username;
  if (!login) return { ...page, html };
  const strip = (/** @type {string} */ text) =>
    text.replaceAll(`//${login}@`, "//").replaceAll(`//${login.replaceAll("&", "&amp;")}@`, "//");
  // A note may cut an address short, before its "@".
  const notes = page.notes.map((note) =>
    strip(note).replace(/(?<=:\/\/)[^/\s]+$/, (start) => (login.startsWith(start) ? "…" : start)),
  );
  return { ...page, url: strip(page.url), html: strip(html), notes };
}

/** For a second request on behalf of the same URL. Another origin gets no credentials.
 * @param {URL} asked @param {string} address */
export function withCredentialsOf({ origin, username, password }, address) {
  const url = new URL(address);
  return url.origin === origin ? Object.assign(url, { username, password }).href : address;
}
