import js from "@eslint/js";
import globals from "globals";
import { readFileSync } from "node:fs";
import { CAPTURE_SCRIPTS, READINESS_SCRIPTS } from "./extension/worker/scripts.js";

/** Content scripts cannot import. They share one scope, and each names what it adds in an `exported` comment. */
function sharedScope(folder, scripts) {
  const names = scripts.flatMap((script) => {
    const source = readFileSync(new URL(`extension/${script}`, import.meta.url), "utf8");
    return /^\/\* exported (.*) \*\//.exec(source)?.[1].split(", ") ?? [];
  });
  return {
    files: [`extension/${folder}/**/*.js`],
    languageOptions: { sourceType: "script", globals: Object.fromEntries(names.map((name) => [name, "readonly"])) },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  };
}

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
    files: ["extension/shims/*.js", "extension/blank.js"],
    languageOptions: { sourceType: "script" },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
  // capture/ runs without readiness/ in the user's own tab, so it may not use those names.
  sharedScope("capture", CAPTURE_SCRIPTS),
  sharedScope("readiness", [...CAPTURE_SCRIPTS, ...READINESS_SCRIPTS]),
];
