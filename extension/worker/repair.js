/** Why the link to the host is broken, and what the user can type to mend it. */

export const HOST_NAME = "com.web2md.bridge";
const IS_WINDOWS = navigator.userAgent.includes("Windows");
const PYTHON = IS_WINDOWS ? "py" : "python3";

/** @param {string} reason Chrome's own words @returns {{code: string, message: string}} */
export function diagnose(reason) {
  const run = `In the Web2MD Bridge folder, run: ${PYTHON}`;
  if (reason.includes("not found")) {
    return { code: "host_missing", message: `Native host not installed. ${run} install.py` };
  }
  if (reason.includes("forbidden")) {
    const message = `Native host not installed for this extension. ${run} install.py ${chrome.runtime.id}`;
    return { code: "host_forbidden", message };
  }
  if (reason.includes("administrator")) {
    const message = `Native host blocked by policy. Ask your administrator to allow ${HOST_NAME}.`;
    return { code: "host_blocked", message };
  }
  const detail = reason && !reason.includes("has exited") ? ` (${reason})` : "";
  const message = `Native host has exited${detail}. Reconnecting. ${run} web2md_bridge.py doctor`;
  return { code: "host_exited", message };
}

/** `where` and `hint` name messages in _locales, to go before and after the command.
 * @param {string} code @returns {Promise<{command: string, where?: string, hint?: string} | undefined>} */
export async function repairOf(code) {
  if (!code.startsWith("host_")) return undefined;
  if (code === "host_blocked") return { command: HOST_NAME };
  // The installer leaves its commands, with full paths, in the copy of the extension that it installs.
  const installed = await fetch("/.commands.json")
    .then((response) => response.json())
    .catch(() => null);
  const install = installed?.install ?? `${PYTHON} install.py`;
  const where = installed ? (IS_WINDOWS ? "run_windows" : "run_anywhere") : "run_in_download";
  const hint = IS_WINDOWS ? undefined : "own_data_folder"; // Windows' registry serves every data folder
  if (code === "host_missing") return { command: install, where, hint };
  if (code === "host_forbidden") return { command: `${install} ${chrome.runtime.id}`, where, hint };
  return { command: installed?.doctor ?? `${PYTHON} web2md_bridge.py doctor`, where };
}
