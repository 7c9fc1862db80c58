/** Markdown's blocks as DOM nodes. Nothing here parses HTML, so a page's text can only become text. */

import { element } from "./common.js";
import { appendInline } from "./markdown-inline.js";

const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,}|\$\$$)/;
const HEADING = /^ {0,3}(#{1,6})(?: +|$)/;
const RULE = /^ {0,3}(?:(?:- *){3,40}|(?:\* *){3,40}|(?:_ *){3,40})$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ {0,3}(?:[-+*]|(\d{1,9})[.)])(?: |$)/;
const NOTE = /^\[\^([^\]\s]{1,40})\]: /;
const TABLE_RULE = /^(?=.*\|)[ |:]*-[-|: ]*$/;
/** Laying out one endless paragraph freezes the tab, so it is cut: at a space or a full stop, if there is one. */
const PARAGRAPH_PIECE = /[^]{1,10000}(?:$|[\s。])|[^]{1,10000}/gu;
const DEEPEST = 40;
const LINES_A_STEP = 200;
/** What drawing a node costs, beside its characters. */
const NODE_CHARS = 20;

/** Appends to `parent` a little at each step, and yields about how many characters that was.
 * @param {string} markdown @param {HTMLElement} parent @returns {Generator<number>} */
export function drawMarkdown(markdown, parent) {
  return blocks(markdown.split(/\r?\n/), parent, 0);
}

/** Each kind of block takes the lines and the index of its first, and returns the index after its last.
 * @param {string[]} lines @param {HTMLElement} parent @param {number} depth */
function* blocks(lines, parent, depth) {
  for (let at = 0; at < lines.length; ) {
    if (!lines[at].trim()) at++;
    else at = yield* ((depth < DEEPEST && kindAt(lines, at)) || paragraph)(lines, at, parent, depth);
  }
}

/** @param {string[]} lines @param {number} at */
function kindAt(lines, at) {
  const line = lines[at];
  if (FENCE.test(line)) return code;
  if (HEADING.test(line)) return heading;
  if (RULE.test(line)) return rule;
  if (QUOTE.test(line)) return quote;
  if (ITEM.test(line)) return list;
  if (NOTE.test(line)) return footnote;
  return line.includes("|") && TABLE_RULE.test(lines[at + 1] ?? "") ? table : null;
}

/** @param {string[]} lines @param {number} from @param {(line: string, at: number) => unknown} goesOn */
function endOf(lines, from, goesOn) {
  while (from < lines.length && goesOn(lines[from], from)) from++;
  return from;
}

/** @param {HTMLElement} parent @param {string} tag */
const add = (parent, tag, properties = {}) => parent.appendChild(element(tag, properties));

function* paragraph(lines, at, parent) {
  const goesOn = (line, index) => index < at + LINES_A_STEP && line.trim() && !kindAt(lines, index);
  const end = endOf(lines, at + 1, goesOn);
  for (const [text] of lines.slice(at, end).join("\n").matchAll(PARAGRAPH_PIECE)) {
    appendInline(add(parent, "p"), text.trim());
    yield text.length + NODE_CHARS;
  }
  return end;
}

function* heading(lines, at, parent) {
  const [mark, hashes] = HEADING.exec(lines[at]);
  appendInline(add(parent, `h${hashes.length}`), lines[at].slice(mark.length));
  yield lines[at].length + NODE_CHARS;
  return at + 1;
}

function* rule(lines, at, parent) {
  add(parent, "hr");
  yield NODE_CHARS;
  return at + 1;
}

function* code(lines, at, parent) {
  const fence = FENCE.exec(lines[at])[1];
  const closes = (line) => FENCE.exec(line)?.[1].startsWith(fence) && FENCE.exec(line)[1] === line.trim();
  const end = endOf(lines, at + 1, (line) => !closes(line));
  const box = add(add(parent, "pre"), "code");
  for (let from = at + 1; from < end; from += LINES_A_STEP) {
    const text = lines.slice(from, Math.min(end, from + LINES_A_STEP)).join("\n");
    box.append(`${text}\n`);
    yield text.length;
  }
  return end + 1;
}

function* quote(lines, at, parent, depth) {
  const end = endOf(lines, at, (line) => QUOTE.test(line));
  const inside = lines.slice(at, end).map((line) => line.replace(QUOTE, ""));
  yield* blocks(inside, add(parent, "blockquote"), depth + 1);
  return end;
}

/** The lines of a list item or a footnote, less its mark and its indent.
 * @param {string[]} lines @param {number} at @param {string} mark @param {number} indent */
function hanging(lines, at, mark, indent) {
  const end = endOf(lines, at + 1, (line) => !line.trim() || line.startsWith(" ".repeat(indent)));
  return [lines[at].slice(mark.length), ...lines.slice(at + 1, end).map((line) => line.slice(indent))];
}

function* list(lines, at, parent, depth) {
  const start = ITEM.exec(lines[at])[1];
  const box = add(parent, start ? "ol" : "ul");
  while (at < lines.length && kindAt(lines, at) === list) {
    const [mark, number] = ITEM.exec(lines[at]);
    if (!number !== !start) break;
    const item = add(box, "li", number ? { value: Number(number) } : {});
    const inside = hanging(lines, at, mark, mark.endsWith(" ") ? mark.length : mark.length + 1);
    inside[0] = inside[0].replace(/^\[([ xX])\] /, (_, tick) => (tick === " " ? "☐ " : "☑ "));
    at += inside.length;
    yield* blocks(inside, item, depth + 1);
    yield NODE_CHARS;
  }
  return at;
}

function* footnote(lines, at, parent, depth) {
  const [mark, label] = NOTE.exec(lines[at]);
  const inside = hanging(lines, at, mark, 4);
  const box = add(parent, "aside");
  add(box, "sup").append(label);
  yield* blocks(inside, add(box, "div"), depth + 1);
  return at + inside.length;
}

function* table(lines, at, parent) {
  const end = endOf(lines, at + 2, (line) => line.includes("|"));
  const box = add(add(parent, "div", { className: "table" }), "table");
  const alignments = cellsOf(lines[at + 1]).map((cell) => {
    if (!cell.endsWith(":")) return "";
    return cell.startsWith(":") ? "center" : "right";
  });
  for (let index = at; index < end; index++) {
    const cells = cellsOf(lines[index]);
    if (index === at + 1 || (index === at && !cells.some(Boolean))) continue;
    const row = add(box, "tr");
    cells.forEach((cell, column) => {
      appendInline(add(row, index === at ? "th" : "td", { className: alignments[column] ?? "" }), cell);
    });
    yield lines[index].length + cells.length * NODE_CHARS;
  }
  return end;
}

/** @param {string} line */
function cellsOf(line) {
  const cells = line.trim().split(/(?<!\\)\|/);
  if (!cells[0]) cells.shift();
  if (!cells.at(-1)) cells.pop();
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}
