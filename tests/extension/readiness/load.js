/** Loads the pure content scripts, which cannot export, with no document and no clock in reach. */

import { readFileSync } from "node:fs";

const source = ["budgets", "addresses", "decision"]
  .map((name) => readFileSync(new URL(`../../../extension/readiness/${name}.js`, import.meta.url), "utf8"))
  .join("\n");

export const { Addresses, Readiness } = new Function(
  "Date",
  "performance",
  `${source}; return { Addresses, Readiness }`,
)();
