/** The toolbar icon says when agents cannot read. */

const BADGES = {
  ready: { text: "", color: "#1f5fd6" },
  paused: { text: "II", color: "#9a6200" },
  broken: { text: "!", color: "#c62828" },
};

/** @param {keyof BADGES} state */
export function showState(state) {
  const { text, color } = BADGES[state];
  chrome.action.setBadgeText({ text });
  chrome.action.setBadgeBackgroundColor({ color });
  chrome.action.setBadgeTextColor({ color: "#fff" });
  chrome.action.setTitle({ title: `Web2MD Bridge: ${chrome.i18n.getMessage(`state_${state}`)}` });
}
