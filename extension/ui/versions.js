/** How a page's versions look in the reading view, and what changed from one to the next. */

import { byId, element, linkTo, say } from "./common.js";
import { timeOf } from "./entry.js";

/** The ways of reading that make two versions differ though the page did not change. */
const VIEWS = { selector: "excerpt", first_page: "excerpt", full: "full", open_tab: "open_tab", direct: "direct" };
const LINK_OR_BOLD = /(\[[^[\]]+\]\(https?:(?:[^\s()]|\([^\s()]*\))+\)|(?<![\w*])\*\*[^\s*][^*]*(?<! )\*\*)/;

/** @param {{id: string, current: string, versions: {id: string, last_at: number, words: number, view: object}[]}} page */
export function showVersions({ id, current, versions }) {
  const options = versions.map((version) => {
    const ways = Object.keys(VIEWS).filter((name) => version.view[name]);
    const facts = [timeOf(version.last_at), say("words", version.words), ...ways.map((name) => say(`version_${VIEWS[name]}`))];
    return element("option", { value: version.id, selected: version.id === id }, facts.join(" · "));
  });
  byId("version").replaceChildren(...options);
  byId("versions").hidden = versions.length < 2;
  byId("other-version").hidden = id === current;
}

/** @param {{since: ?number, doubts: string[], places: object[], left_out: number}} changes @returns {HTMLElement[]} */
export function drawChanges({ since, doubts, places, left_out }) {
  if (since === null) return [element("p", {}, say("changes_none"))];
  const notes = [...doubts.map((name) => say(`doubt_${name}`)), left_out && say("changes_more", left_out)];
  return [
    element("h3", {}, say("changes_since", timeOf(since))),
    ...notes.filter(Boolean).map((note) => element("p", { className: "note" }, note)),
    ...(places.length ? places.map(drawPlace) : [element("p", {}, say("changes_blank"))]),
  ];
}

/** A line's sign and cells. Every second piece of a cell differs from the line's counterpart.
 * @typedef {[string, string[][]]} Line */

/** @param {{kind: string, heading: string, columns: string[], lines: Line[]}} place */
function drawPlace({ kind, heading, columns, lines }) {
  const section = element("section", {}, element("h4", { dir: "auto" }, kind ? say(`changes_${kind}`) : heading));
  let table;
  for (const [sign, cells] of columns.length ? [["", columns.map((name) => [name])], ...lines] : lines) {
    if (cells.length > 1) {
      table ??= section.appendChild(element("div", { className: "table" })).appendChild(element("table"));
      table.append(signed(sign, "tr", cells.map((cell) => element(sign ? "td" : "th", {}, ...drawPieces(cell)))));
    } else {
      table = undefined;
      section.append(signed(sign, "p", drawPieces(cells[0])));
    }
  }
  return section;
}

/** @param {string} sign none for the names of columns @param {string} tag @param {(Node | string)[]} content */
function signed(sign, tag, content) {
  const kind = { "-": "gone", "+": "new" }[sign];
  const line = element(tag, { className: `line ${kind ?? "quiet"}` }, ...content);
  if (kind) Object.assign(line.dataset, { sign: sign === "-" ? "−" : "+", meaning: say(`line_${kind}`) });
  return line;
}

/** @param {string[]} pieces */
const drawPieces = (pieces) =>
  pieces.flatMap((piece, index) => (index % 2 && piece ? element("mark", {}, piece) : legible(piece)));

/** Links and bold are drawn. Other markup stays, since a line may be code. @param {string} markdown */
function legible(markdown) {
  return markdown.split(LINK_OR_BOLD).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("*")) return element("strong", {}, part.slice(2, -2));
    const [label, address] = part.slice(1, -1).split("](");
    return Object.assign(linkTo(address), { textContent: label, title: address });
  });
}
