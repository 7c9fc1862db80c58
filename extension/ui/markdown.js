/** Markdown's blocks as DOM nodes. Nothing here parses HTML, so a page's text can only become text. */

import { element, say } from "./common.js";
import { appendInline } from "./markdown-inline.js";

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,}|\$\$$)/;
const INDENT = /^(?: {4}|\t)/;
const HEADING = /^ {0,3}(#{1,6})(?: +|$)/;
const RULE = /^ {0,3}(?:(?:- *){3,40}|(?:\* *){3,40}|(?:_ *){3,40})$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ {0,3}(?:([-+*])|(\d{1,9})([.)]))(?: |$)/;
const NOTE = /^\[\^([^\]\s]{1,40})\]: /;
export const PAGE_MARK = /^<!-- page (\d{1,9}) -->$/;
const TABLE_RULE = /^(?=.*\|)[ |:]*-[-|: ]*$/;
/** Laying out one endless block freezes the tab, so it is cut: at a line's end, or else a space or a full stop. */
const PIECE = /[^]{1,30000}(?:$|\n)|[^]{1,30000}[\s。]|[^]{1,3000}/gu;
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
    else if (INDENT.test(lines[at])) at = yield* indentedCode(lines, at, parent);
    else at = yield* ((depth < DEEPEST && kindAt(lines, at)) || paragraph)(lines, at, parent, depth);
  }
}

/** @param {string[]} lines @param {number} at */
function kindAt(lines, at) {
  const line = lines[at];
  if (FENCE.test(line) && (line.trim() !== "$$" || opensFormula(lines, at))) return fencedCode;
  if (HEADING.test(line)) return heading;
  if (RULE.test(line)) return rule;
  if (PAGE_MARK.test(line)) return pageMark;
  if (QUOTE.test(line)) return quote;
  if (ITEM.test(line)) return list;
  if (NOTE.test(line)) return footnote;
  return line.includes("|") && TABLE_RULE.test(lines[at + 1] ?? "") ? table : null;
}

/** A lone `$$` opens a formula, unless it is a price rating. @param {string[]} lines @param {number} at */
function opensFormula(lines, at) {
  return lines[endOf(lines, at + 1, (line) => line.trim() && line.trim() !== "$$")]?.trim() === "$$";
}

/** @param {string[]} lines @param {number} from @param {(line: string, at: number) => unknown} goesOn */
function endOf(lines, from, goesOn) {
  while (from < lines.length && goesOn(lines[from], from)) from++;
  return from;
}

/** @param {HTMLElement} parent @param {string} tag */
const add = (parent, tag, properties = {}) => parent.appendChild(element(tag, properties));

/** @param {HTMLElement} parent @param {string} text */
function* inline(parent, text) {
  for (const [piece] of text.matchAll(PIECE)) {
    appendInline(piece.length < text.length ? add(parent, "div") : parent, piece.trim());
    yield piece.length;
  }
  yield NODE_CHARS;
}

function* paragraph(lines, at, parent) {
  const goesOn = (line, index) => index < at + LINES_A_STEP && line.trim() && !kindAt(lines, index);
  const end = endOf(lines, at + 1, goesOn);
  yield* inline(add(parent, "p"), lines.slice(at, end).join("\n"));
  return end;
}

function* heading(lines, at, parent) {
  const [mark, hashes] = HEADING.exec(lines[at]);
  yield* inline(add(parent, `h${hashes.length}`), lines[at].slice(mark.length));
  return at + 1;
}

function* rule(lines, at, parent) {
  add(parent, "hr");
  yield NODE_CHARS;
  return at + 1;
}

/** Where a page of a PDF begins. The style sheet shows its label, which is thus never found or copied as text. */
function* pageMark(lines, at, parent) {
  const number = PAGE_MARK.exec(lines[at])[1];
  const look = { className: "page-mark", role: "separator", ariaLabel: say("page_mark", number) };
  add(parent, "div", look).dataset.page = number;
  yield NODE_CHARS;
  return at + 1;
}

function* fencedCode(lines, at, parent) {
  const fence = FENCE.exec(lines[at])[1];
  const closes = (line) => FENCE.exec(line)?.[1].startsWith(fence) && FENCE.exec(line)[1] === line.trim();
  const end = endOf(lines, at + 1, (line) => !closes(line));
  yield* code(lines.slice(at + 1, end), parent);
  return end + 1;
}

/** Our converter never writes these, but Markdown that a site's users wrote may have them. */
function* indentedCode(lines, at, parent) {
  let end = endOf(lines, at, (line) => INDENT.test(line) || !line.trim());
  while (!lines[end - 1].trim()) end--;
  const inside = lines.slice(at, end).map((line) => line.replace(INDENT, ""));
  yield* code(inside, parent);
  return end;
}

/** @param {string[]} lines @param {HTMLElement} parent */
function* code(lines, parent) {
  const box = add(parent, "pre");
  for (const [piece] of `${lines.join("\n")}\n`.matchAll(PIECE)) {
    add(box, "code", piece.endsWith("\n") ? {} : { className: "cut" }).append(piece);
    yield piece.length + NODE_CHARS;
  }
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
  const untabbed = (/** @type {string} */ line) => line.replace(/^\t/, "    ");
  const end = endOf(lines, at + 1, (line) => !line.trim() || untabbed(line).startsWith(" ".repeat(indent)));
  return [lines[at].slice(mark.length), ...lines.slice(at + 1, end).map((line) => untabbed(line).slice(indent))];
}

function* list(lines, at, parent, depth) {
  const [, bullet, , stop] = ITEM.exec(lines[at]);
  const box = add(parent, bullet ? "ul" : "ol");
  while (at < lines.length && kindAt(lines, at) === list) {
    const [mark, , number] = ITEM.exec(lines[at]);
    if (!mark.includes(bullet ?? stop)) break; // another marker starts another list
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
    for (const [column, cell] of cells.entries()) {
      if (!cell && column >= alignments.length) continue;
      yield* inline(add(row, index === at ? "th" : "td", { className: alignments[column] ?? "" }), cell);
    }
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
