// The name outlives this page. It tells readiness/reader.js, before any script of a site runs, to start.
window.name = "web2md";
chrome.runtime.connect({ name: "blank" });
