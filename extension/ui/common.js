/** What both pages need: words, elements, calls to the host, and how a failure is shown. */

import { wordFault } from "./wording.js";

/** Their cause names a file and its fault. Every other failure has a NAME_fix message in _locales. */
const FILE_FAULTS = ["invalid_settings", "history_error", "file_error"];
const FEEDBACK_MS = 1500;

/** Where the first value is 1, the message NAME_one is used, if there is one.
 * @param {string} name @param {...(string | number)} values */
export function say(name, ...values) {
  const texts = values.map((value) => value.toLocaleString());
  return (values[0] === 1 && chrome.i18n.getMessage(`${name}_one`, texts)) || chrome.i18n.getMessage(name, texts);
}

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, never markup; empty children are left out.
 * @param {string} tag @param {object} properties @param {...(Node | string | false)} children */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function translatePage() {
  document.documentElement.lang = say("language");
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.dataset.label);
    if ("placeholder" in node) node.placeholder = node.ariaLabel;
  }
}

/** One of the calls of docs/protocol.md. @param {string} name @returns {Promise<any>} */
export async function call(name, args = {}) {
  const { result, error } = await chrome.runtime.sendMessage({ name, args });
  if (error) throw Object.assign(new Error(error.message), error);
  return result;
}

/** @typedef {{code?: string, message?: string, cause?: string, repair?: {command: string, where?: string, hint?: string}}} Failure */

/** @param {HTMLElement} box @param {?Failure} error null hides the box */
export function showProblem(box, error) {
  box.hidden = !error;
  box.dataset.code = error?.code ?? "";
  if (!error) return;
  const { code, cause = error.message, repair } = error;
  const title = say(String(code));
  const fix = FILE_FAULTS.includes(code) ? wordFault(cause) : say(title ? `${code}_fix` : "failed_fix");
  const content = element(
    "div",
    {},
    element("strong", {}, title || say("failed")),
    element("p", {}, fix, repair?.where && ` ${say(repair.where)}`),
    repair && element("code", {}, repair.command),
    repair?.hint && element("small", { className: "quiet" }, say(repair.hint)),
    !title && element("code", {}, cause), // for a report of the fault
  );
  // Replacing it with the same words would drop the user's selection, and be announced again.
  if (content.textContent !== box.textContent) box.replaceChildren(content);
}

/** A handler that shows its failure in the page.
 * @param {(...args: any[]) => Promise<unknown>} action */
export function reporting(action) {
  return async (/** @type {any[]} */ ...args) => {
    try {
      await action(...args);
    } catch (error) {
      showProblem(byId("problem"), error);
    }
  };
}

/** @param {HTMLButtonElement} button @param {string} text */
export async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  button.textContent = say("copied");
  setTimeout(() => (button.textContent = say("copy")), FEEDBACK_MS);
}

/** @param {string} id of a page */
export async function download(id) {
  const { name, text } = await call("file", { id });
  const href = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A live link for an http(s) address; for any other, its label alone.
 * @param {string} address @returns {HTMLElement} */
export function linkTo(address) {
  const url = URL.parse(address);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return element("span");
  return element("a", { href: url.href, target: "_blank", rel: "noopener noreferrer" });
}
