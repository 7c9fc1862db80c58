/** The dashboard's switch and export, and how it asks and tells the user. */

import { byId, call, say } from "./common.js";

const TOAST_MS = 8000;

let toastTimer = 0;
/** Counts the switch's changes, so that an answer from before one cannot undo it on screen. */
let switchings = 0;

/** @param {string} text */
export function toast(text, isLasting = false) {
  clearTimeout(toastTimer);
  byId("toast").textContent = text;
  if (!isLasting) toastTimer = setTimeout(toast, TOAST_MS, "", true);
}

/** @param {string} question @returns {Promise<boolean>} */
export function confirmed(question, consequence = "") {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  byId("consequence").textContent = consequence;
  dialog.returnValue = "";
  dialog.showModal();
  // The event of an earlier closing can arrive after the dialog has opened again.
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes")));
}

/** The switch is not shown until its state is known. */
export async function showSaving() {
  const before = switchings;
  const { history } = await call("settings");
  if (before !== switchings) return;
  byId("saving").checked = byId("off").hidden = history;
  byId("switch").hidden = false;
}

export async function switchSaving() {
  const on = byId("saving").checked;
  switchings++;
  try {
    await call("set_history", { on });
  } catch (error) {
    byId("saving").checked = !on;
    throw error;
  } finally {
    switchings++;
  }
  await showSaving();
}

export async function exportAll() {
  if (byId("export").ariaBusy) return;
  byId("export").ariaBusy = "true";
  toast(say("exporting"), true);
  let outcome = "";
  let isLasting = false;
  try {
    const { folder, left } = await call("export");
    isLasting = left.length > 0;
    const names = left.slice(0, 3).join(", ") + (left.length > 3 ? ", …" : "");
    outcome = isLasting ? say("exported_left", folder, left.length, names) : say("exported", folder);
  } finally {
    byId("export").ariaBusy = null;
    toast(outcome, isLasting);
    if (isLasting) addEventListener("pointerdown", () => toast(""), { once: true });
  }
}
