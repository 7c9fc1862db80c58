/** What both pages need: words, elements, calls to the host, and how a failure is shown. */

const PYTHON = navigator.userAgent.includes("Windows") ? "py" : "python3";
const INSTALL = `${PYTHON} install.py`;
const DOCTOR = `${PYTHON} web2md_bridge.py doctor`;
/** The failures that have words of their own in _locales, and what the user must then type. */
const FIXES = new Map([
  ["host_missing", INSTALL],
  ["host_forbidden", `${INSTALL} ${chrome.runtime.id}`],
  ["host_blocked", "com.web2md.bridge"],
  ["host_exited", DOCTOR],
  ["host_silent", DOCTOR],
  ["host_version", INSTALL],
  ["not_scriptable", ""],
  ["tab_silent", ""],
  ["tab_loading", ""],
  ["file_unavailable", ""],
  ["login_required", ""],
  ["bot_check", ""],
  ["http_error", ""],
  ["extraction_failed", ""],
  ["too_large", ""],
  ["unknown_page", ""],
]);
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

/** @param {HTMLElement} box @param {?{code?: string, message?: string}} error null hides the box */
export function showProblem(box, error) {
  box.hidden = !error;
  if (!error) return;
  const isKnown = FIXES.has(error.code); // any other keeps the host's words, which name a file and its fault
  const command = FIXES.get(error.code);
  const content = element(
    "div",
    {},
    element("strong", {}, say(String(error.code)) || say("failed")),
    element("p", {}, isKnown ? say(`${error.code}_fix`) : error.message),
    command && element("code", {}, command),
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
