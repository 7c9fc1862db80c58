/** The `render` operation: a page from a tab, or a file by a request, asking the site as few times as can be. */

import { requireAccess } from "./access.js";
import { fetchPastChallenge } from "./challenge.js";
import { withCredentialsOf, withoutCredentials } from "./credentials.js";
import { allowRule, isFile } from "./downloads.js";
import { BridgeError, tooLarge, webUrl } from "./errors.js";
import { fetchResponse } from "./fetch.js";
import { MAX_PAGE_BYTES, PAGE_MS } from "./limits.js";
import { NoAnswer, readInTab } from "./reading.js";
import { exactly } from "./session-rules.js";

const FILE_EXTENSIONS = `txt text log md markdown rst csv tsv json jsonl ndjson ipynb xml rss atom yaml yml toml ini sql
  diff patch ics vcf eml srt vtt pdf rtf epub doc docx docm xls xlsx xlsm ppt pptx pptm odt ods odp zip gz tgz tar 7z
  png jpg jpeg gif webp avif svg mp3 mp4`.split(/\s+/);
const FILE_NAME = new RegExp(`\\.(${FILE_EXTENSIONS.join("|")})($|[&;])`, "i");
/** What a tab asks for, so that a site that has both a page and data at one address gives the same to each. */
const ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
/** About the 512 bytes in which the browser looks for a tag. */
const SNIFFED_BASE64 = 680;
/** Asking again would repeat a failed sign-in, or press a site that asks for a rest. */
const NEVER_REPEATED = [401, 407, 429, 503];
const PROBE_MS = 1500;
const ASKED_TWICE = "The first request succeeded, but reading it took a second, and the link may work only once";

/** @typedef {import("./fetch.js").PageResponse} PageResponse */
/** @typedef {import("./guard.js").Guard} Guard */
/** @typedef {{wishes: import("./reading.js").Wishes, guard: Guard, signal: AbortSignal}} Job */

/**
 * @param {{url: string} & import("./reading.js").Wishes} request
 * @param {Guard} guard
 * @param {AbortSignal} signal
 * @returns {Promise<PageResponse>}
 */
export async function render({ url, waitFor, expand, pictures, links }, guard, signal) {
  const job = { wishes: { waitFor, expand, pictures, links }, guard, signal };
  const asked = webUrl(url);
  await requireAccess(asked.href);
  const early = await fetchIfNamedAsFile(asked, job);
  // Asking twice would not honour a rate limit.
  if (early && (!isPage(early) || early.status === 429)) return early;
  let response = await loadPage(asked, job);
  if (response.html === undefined) response = await readStoppedFile(asked, response, job);
  else if (isStoppedError(response)) response = await withItsWords(asked, response, job);
  else if (early) response = asSecond(early, response);
  if (response.html === undefined) return response;
  if (response.html.length > MAX_PAGE_BYTES / 3 && new Blob([response.html]).size > MAX_PAGE_BYTES) throw tooLarge();
  return withoutCredentials(response, asked);
}

/** A tab cannot hand over a file, and would spend a link that works only once.
 * @param {URL} url @param {Job} job @returns {Promise<?PageResponse>} */
async function fetchIfNamedAsFile(url, job) {
  if (!FILE_NAME.test(url.pathname) && !FILE_NAME.test(url.search)) return null;
  return fetchFile(url.href, job).catch((error) => {
    // A tab may still get there: by an upgrade to https, or from the site's service worker.
    if (error.code === "network_error") return null;
    throw error;
  });
}

/** @param {URL} asked @param {PageResponse} head what the tab saw of it @param {Job} job */
async function readStoppedFile(asked, head, job) {
  const hadSucceeded = head.status < 400;
  const file = await fetchFile(withCredentialsOf(asked, head.url), job).catch((error) => {
    if (hadSucceeded && error.code === "network_error") error.message += `. ${ASKED_TWICE}`;
    throw error;
  });
  if (isUntypedPage(file)) {
    const url = webUrl(file.url);
    const page = await loadPage(url, job, { rules: (scope) => [allowRule({ ...scope, urlFilter: exactly(url) })] });
    return page.html === undefined || page.status >= 400 ? file : page;
  }
  if (hadSucceeded && file.status < 300 && isPage(file)) {
    const cause = `${new URL(head.url).host} sent a file, then a web page in its place. ${ASKED_TWICE}`;
    throw new BridgeError("http_error", cause, "Get a new link, and download the file in the browser.");
  }
  return asSecond(head, file);
}

/** An error in JSON, XML or plain text, which a tab stops like any file. @param {PageResponse} response */
function isStoppedError({ status, headers, html }) {
  const hasWords = /json|xml|^text\//i.test(headers["content-type"] ?? "");
  return status >= 400 && !NEVER_REPEATED.includes(status) && html === "" && hasWords && isFile(headers);
}

/** Its body often names the real cause. @param {URL} asked @param {PageResponse} head @param {Job} job */
async function withItsWords(asked, head, job) {
  const file = await fetchFile(withCredentialsOf(asked, head.url), job).catch(() => null);
  job.signal.throwIfAborted();
  return file?.status === head.status ? file : head;
}

/** @param {PageResponse} first @param {PageResponse} second @returns {PageResponse} */
function asSecond(first, second) {
  return first.status < 400 && second.status >= 400
    ? { ...second, notes: [...second.notes, `${ASKED_TWICE}.`] }
    : second;
}

/** @param {string} url @param {Job} job */
function fetchFile(url, { guard, signal }) {
  return fetchPastChallenge({ url, headers: { accept: ACCEPT }, cookies: true }, guard, signal);
}

/** @param {URL} url @param {Job} job @param {Parameters<typeof readInTab>[2]} [options] */
async function loadPage(url, job, options) {
  try {
    return await readInTab(url, { ...job, deadline: Date.now() + PAGE_MS }, options);
  } catch (error) {
    if (!(error instanceof NoAnswer) || !error.origin.startsWith("https:")) throw error;
    // A tab that waits for the user to pick a certificate gives no sign of it. A request with no tab fails, and says so.
    const signal = AbortSignal.any([job.signal, AbortSignal.timeout(PROBE_MS)]);
    const probe = fetchResponse({ url: error.origin, method: "HEAD", cookies: true }, job.guard, signal);
    const outcome = await probe.catch((failure) => failure);
    throw outcome.code === "certificate_error" ? outcome : error;
  }
}

/** @param {PageResponse} response */
function isPage(response) {
  return !isFile(response.headers) || isUntypedPage(response);
}

/** Whether the browser would take this for HTML by its first tag, since it declares no type.
 * @param {PageResponse} file */
function isUntypedPage({ headers, base64 }) {
  if (headers["content-type"] || headers["content-disposition"] || headers["x-content-type-options"]) return false;
  return /^[\t\n\r ]*<(!--|(!doctype html|html|head|body|script|style|title|table|div|h1|p)[ >])/i.test(
    atob(base64.slice(0, SNIFFED_BASE64)),
  );
}
