/* exported Addresses */

/** Compares the addresses of a page's requests. */
class Addresses {
  /** Under a country's domain, these labels belong to its registry: `co.jp`, `com.au`, `gov.uk`. */
  static #REGISTRY =
    /\.(ac|ad|co|com|ed|edu|go|gob|gouv|gov|govt|gr|gv|lg|ltd|me|mil|ne|net|nhs|or|org|plc|sch)\.[a-z]{2}$/;
  /** Hosting services that give each customer a subdomain. */
  static #SHARED_HOSTS = `amazonaws.com appspot.com azurewebsites.net blogspot.com cloudfront.net firebaseapp.com fly.dev
    github.io gitlab.io herokuapp.com netlify.app onrender.com pages.dev readthedocs.io vercel.app web.app
    workers.dev`.split(/\s+/);

  /** The domain that a host's owner registered. Extensions cannot ask the browser's public suffix list,
   * so this approximates it. A mistake changes how long a request is waited for, never whether it is reported.
   * @param {string} url @returns {string} */
  static site(url) {
    const host = URL.parse(url)?.hostname.replace(/\.$/, "") ?? "";
    if (/^[\d.]+$/.test(host)) return host;
    const labels = host.split(".");
    const domain = labels.slice(-2).join(".");
    return Addresses.#REGISTRY.test(host) || Addresses.#SHARED_HOSTS.includes(domain)
      ? labels.slice(-3).join(".")
      : domain;
  }

  /** @param {string} url @param {string} other */
  static isSameSite(url, other) {
    return Addresses.site(url) === Addresses.site(other);
  }

  /** What repeats of one request have in common: the address, less its ids and its parameters' values.
   * @param {string} url @returns {string} */
  static endpoint(url) {
    const address = URL.parse(url);
    if (!address) return "";
    const path = address.pathname.split("/").map((part) => (/\d/.test(part) ? "*" : part));
    const names = [...address.searchParams.keys()].filter((name) => !/\d/.test(name));
    return `${address.origin}${path.join("/")}?${names.sort().join("&")}`.slice(0, 300);
  }
}
