import js from "@eslint/js";
import globals from "globals";

// Content scripts cannot import: each file of page/ declares one class, and they share one scope.
const PAGE_CLASSES =
  "Activity Agent Capture Clock Explorer FrameReader Gauge Markup Openable Pending Settler Sight VirtualList";

export default [
  js.configs.recommended,
  {
    files: ["extension/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-eval": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["extension/page/*.js", "extension/shims/*.js", "extension/blank.js"],
    languageOptions: { sourceType: "script" },
  },
  {
    files: ["extension/page/*.js"],
    languageOptions: { globals: Object.fromEntries(PAGE_CLASSES.split(" ").map((name) => [name, "readonly"])) },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
