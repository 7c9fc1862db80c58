/** The history dashboard: joins the list, the reading view, the toolbar and the keyboard. */

import { byId, call, copy, download, reporting, say, showProblem, translatePage } from "./common.js";
import { EntryList } from "./list.js";
import { Reader } from "./reader.js";

const TYPING_MS = 120;
const TOAST_MS = 8000;

const list = new EntryList();
const reader = new Reader();
let tag = "";
let count = 0;
let typingTimer = 0;
let toastTimer = 0;

async function search() {
  clearTimeout(typingTimer);
  typingTimer = 0;
  byId("filter").hidden = !tag;
  byId("filter").textContent = `${tag} ×`;
  showProblem(byId("problem"), null);
  await Promise.all([list.show(byId("search").value.trim(), tag), showOverview()]);
}

async function showOverview() {
  const overview = await call("overview");
  count = overview.count;
  byId("count").textContent = say("count", count);
  byId("saving").checked = byId("off").hidden = overview.history;
  byId("export").disabled = byId("clear").disabled = !count;
}

/** @param {string} text */
function toast(text, isLasting = false) {
  clearTimeout(toastTimer);
  byId("toast").textContent = text;
  if (!isLasting) toastTimer = setTimeout(toast, TOAST_MS, "", true);
}

/** @param {string} question @returns {Promise<boolean>} */
function confirmed(question) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  // The event of an earlier closing can arrive after the dialog has opened again.
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes")));
}

/** @param {?Element} item */
async function open(item) {
  if (!item) return;
  list.select(item.dataset.id);
  item.firstChild.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
  await reader.open(item.dataset.id);
  if (!item.checkVisibility() && item.isConnected) byId("reader").focus(); // a narrow window hides the list
}

/** The key may be pressed before the search results have arrived, so wait for them. */
async function openResult() {
  if (typingTimer) await search();
  await list.settled();
  await open(list.current);
}

function backToList() {
  reader.close();
  (list.current?.firstChild ?? byId("search")).focus();
}

async function deletePage() {
  const { id, title, url } = reader.page;
  if (!(await confirmed(say("confirm_delete", title || url)))) return;
  const neighbour = await list.delete(id);
  toast(say("deleted"));
  // Rewriting a large history takes a while, and the user may have moved on.
  const isStillOpen = reader.wanted === id;
  if (isStillOpen) backToList();
  await Promise.all([showOverview(), isStillOpen && open(neighbour)]);
}

async function clearAll() {
  if (!(await confirmed(say("confirm_clear")))) return;
  await call("clear");
  reader.close();
  byId("search").focus();
  toast(say("deleted"));
  await search();
}

async function exportAll() {
  byId("export").disabled = true;
  toast(say("exporting"), true);
  let outcome = "";
  let isLasting = false;
  try {
    const { folder, left } = await call("export");
    isLasting = left.length > 0;
    const names = left.slice(0, 3).join(", ") + (left.length > 3 ? ", …" : "");
    outcome = isLasting ? say("exported_left", folder, left.length, names) : say("exported", folder);
  } finally {
    byId("export").disabled = false;
    toast(outcome, isLasting);
    if (isLasting) addEventListener("pointerdown", () => toast(""), { once: true });
  }
}

async function switchHistory() {
  const on = byId("saving").checked;
  await call("set_history", { on }).catch((error) => {
    byId("saving").checked = !on;
    throw error;
  });
  await showOverview();
}

/** @param {MouseEvent} event */
async function onClick({ target, detail }) {
  if (target.matches(".tag")) {
    tag = target.value;
    if (!tag) byId("search").focus(); // it was the filter's button, which now goes
    await search();
  } else if (target.closest("#entries li")) {
    await open(target.closest("li"));
    if (!detail) byId("reader").focus(); // it was Enter, so the arrow keys should now scroll the text
  }
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionFor({ key, target }) {
  const item = target.closest("#entries li");
  if (target === byId("search")) {
    return key === "ArrowDown" || key === "Enter" ? openResult : undefined;
  }
  if (key === "/") return () => byId("search").select();
  if (key === "Escape") return backToList;
  if (key === "Delete" && reader.page?.id === reader.wanted) return deletePage;
  if (key === "ArrowDown" && item) return () => open(item.nextElementSibling);
  if (key === "ArrowUp" && item) {
    return () => (item.previousElementSibling ? open(item.previousElementSibling) : byId("search").focus());
  }
}

/** @param {KeyboardEvent} event */
async function onKey(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || byId("confirm").open) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  await action();
}

/** On coming back to the tab: list what was saved meanwhile, and recover from a broken link. */
async function catchUp() {
  if (document.hidden) return;
  const before = count;
  await showOverview();
  if (count !== before || !byId("problem").hidden) await search();
}

translatePage();
document.title = `${say("history")} · Web2MD Bridge`;
document.addEventListener("keydown", reporting(onKey));
document.addEventListener("click", reporting(onClick));
document.addEventListener("visibilitychange", reporting(catchUp));
byId("search").oninput = () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(reporting(search), TYPING_MS);
};
byId("saving").onchange = reporting(switchHistory);
byId("export").onclick = reporting(exportAll);
byId("clear").onclick = reporting(clearAll);
byId("back").onclick = backToList;
byId("copy").onclick = reporting(() => copy(byId("copy"), `${reader.page.header}\n\n${reader.page.markdown}`));
byId("download").onclick = reporting(() => download(reader.page.id));
byId("delete").onclick = reporting(deletePage);
reporting(search)();
