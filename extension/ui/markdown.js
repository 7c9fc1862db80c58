/** Markdown's blocks as DOM nodes. No text reaches the browser's HTML parser, so none can run or load. */

import { element, say } from "./common.js";
import { appendInline } from "./markdown-inline.js";
import { definitionAt, Links } from "./markdown-links.js";
import { BLOCK_TAGS, OpenTags, SPAN_TAGS, TAG } from "./markdown-tags.js";

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,}|\$\$$)/;
const INDENT = /^(?: {4}| {0,3}\t)/;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]+|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const RULE = /^ {0,3}([-*_])[ \t]*(?:\1[ \t]*){2,300}$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ {0,3}(?:([-+*])|(\d{1,9})([.)]))(?: {1,4}(?=\S)| {0,2}\t| |$)/;
const ALERT = /^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*$/;
const FIRST_TAG = new RegExp(`^ {0,3}${TAG.source}`);
const TAG_START = /^ {0,3}<\/?(\w+)(?:[\s/>]|$)/;
const COMMENT_START = /^ {0,3}<!--/;
const FRONT_MATTER = /^\ufeff?(?:---\r?\n([\w-]+:(?:.*\r?\n){1,200}?)---[ \t]*(?![^\r\n]))?/;
const NOTE = /^\[\^([^\]\s]{1,40})\]: /;
export const PAGE_MARK = /^<!-- page (\d{1,9}) -->$/;
const TABLE_RULE = /^(?=.*\|)[ |:]*-[-|: ]*$/;
/** Laying out one endless block freezes the tab, so it is cut: at a line's end, or else a space or a full stop. */
const PIECE = /[^]{1,30000}(?:$|\n)|[^]{1,30000}[\s。]|[^]{1,3000}/gu;
/** Wrapping mixed scripts takes quadratic time, and code has no markup to break, so its endless lines are cut finer. */
const CODE_PIECE = /[^]{1,30000}(?:$|\n)|[^]{1,2000}[\s。]|[^]{1,2000}/gu;
const DEEPEST = 40;
const LINES_A_STEP = 200;
/** What drawing a node costs, beside its characters. */
const NODE_CHARS = 20;

/** @typedef {{depth: number, links: Links, tags?: OpenTags}} Scope */

/** Appends to `parent` a little at each step, and yields about how many characters that was.
 * @param {string} markdown @param {HTMLElement} parent @param {string} url what its links are relative to
 * @param {string} whole the page, if `markdown` is only a part of it @returns {Generator<number>} */
export function* drawMarkdown(markdown, parent, url = "", whole = markdown) {
  const links = new Links(url);
  if (whole.includes("]:")) findDefinitions(whole.split(/\r?\n/), links);
  const [front, facts] = FRONT_MATTER.exec(markdown);
  if (facts) yield* code(facts.trimEnd().split(/\r?\n/), parent);
  yield* blocks(markdown.slice(front.length).split(/\r?\n/), parent, { depth: 0, links });
}

/** A link may come long before its definition is drawn. @param {string[]} lines @param {Links} links */
function findDefinitions(lines, links) {
  const bare = lines.map((line) => line.replace(/^[ \t>]+/, ""));
  for (let at = 0; at < bare.length; at++) {
    const definition = definitionAt(bare, at);
    if (definition) links.define(definition);
    else if (FENCE.test(bare[at]) && bare[at] !== "$$" && !INDENT.test(lines[at])) at = fenceEnd(bare, at);
  }
}

/** Each kind of block takes the lines and the index of its first, and returns the index after its last.
 * @param {string[]} lines @param {HTMLElement} root @param {Scope} outer */
function* blocks(lines, root, { depth, links }) {
  const tags = new OpenTags(root, links);
  for (let at = 0; at < lines.length; ) {
    const definition = definitionAt(lines, at);
    if (definition) links.define(definition);
    if (definition || !lines[at].trim()) {
      at = definition?.end ?? at + 1;
      continue;
    }
    const kind = INDENT.test(lines[at]) ? indentedCode : depth < DEEPEST && kindAt(lines, at);
    const scope = { depth: depth + tags.depth, links, tags };
    at = yield* (kind || (isLoneTag(lines[at]) ? html : paragraph))(lines, at, tags.innermost, scope);
  }
}

/** @param {string} line */
function isLoneTag(line) {
  const found = FIRST_TAG.exec(line);
  return found?.[0].trim() === line.trim() && SPAN_TAGS.has(found.groups.tag.toLowerCase());
}

/** @param {string[]} lines @param {number} at */
function kindAt(lines, at) {
  const line = lines[at];
  if (FENCE.test(line) && (line.trim() !== "$$" || opensFormula(lines, at))) return fencedCode;
  if (HEADING.test(line)) return heading;
  if (RULE.test(line)) return rule;
  if (PAGE_MARK.test(line)) return pageMark;
  if (COMMENT_START.test(line) || BLOCK_TAGS.has(TAG_START.exec(line)?.[1].toLowerCase())) return html;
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

/** @param {HTMLElement} parent @param {string} text @param {Scope} scope */
function* inline(parent, text, scope, isHtml = false) {
  for (const [piece] of text.matchAll(PIECE)) {
    const box = piece.length < text.length ? add(parent, "div") : parent;
    appendInline(box, isHtml ? piece : piece.trim(), scope.links, isHtml);
    yield piece.length;
  }
  yield NODE_CHARS;
}

/** Whether a line ends the paragraph before it. "1986. A good year" does not.
 * @param {string[]} lines @param {number} at */
function interrupts(lines, at) {
  const kind = kindAt(lines, at);
  return kind === list ? /^ *(?:[-+*]|1[.)])\s+\S/.test(lines[at]) : kind || !lines[at].trim();
}

function* paragraph(lines, at, parent, scope) {
  const goesOn = (line, index) => index < at + LINES_A_STEP && !UNDERLINE.test(line) && !interrupts(lines, index);
  const end = endOf(lines, at + 1, goesOn);
  const text = lines.slice(at, end).join("\n");
  if (!UNDERLINE.test(lines[end] ?? "")) {
    yield* inline(add(parent, "p"), text, scope);
    return end;
  }
  yield* titled(add(parent, lines[end].includes("=") ? "h1" : "h2"), text, scope);
  return end + 1;
}

function* heading(lines, at, parent, scope) {
  const [mark, hashes] = HEADING.exec(lines[at]);
  const text = lines[at].slice(mark.length).replace(/(?:^|[ \t])#+[ \t]*$/, "");
  yield* titled(add(parent, `h${hashes.length}`), text, scope);
  return at + 1;
}

/** @param {HTMLElement} node @param {string} text @param {Scope} scope */
function* titled(node, text, scope) {
  yield* inline(node, text, scope);
  scope.links.addHeading(node);
}

/** HTML goes on to an empty line, but for one inside a comment or a `<pre>`. */
function* html(lines, at, parent, scope) {
  let awaited = "";
  let end = at;
  do {
    for (const [mark] of lines[end].matchAll(/<!--|-->|<pre\b|<\/pre>/g)) {
      if (!awaited) awaited = { "<!--": "-->", "<pre": "</pre>" }[mark] ?? "";
      else if (mark === awaited) awaited = "";
    }
  } while (++end < lines.length && (awaited || (lines[end].trim() && !COMMENT_START.test(lines[at]))));
  for (const text of scope.tags.texts(lines.slice(at, end).join("\n"))) {
    if (text.trim()) yield* inline(scope.tags.innermost, text, scope, true);
    else yield NODE_CHARS;
  }
  return end;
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

/** The index of the closing line. @param {string[]} lines @param {number} at */
function fenceEnd(lines, at) {
  const fence = FENCE.exec(lines[at])[1];
  const closes = (line) => FENCE.exec(line)?.[1].startsWith(fence) && FENCE.exec(line)[1] === line.trim();
  return endOf(lines, at + 1, (line) => !closes(line));
}

function* fencedCode(lines, at, parent) {
  const end = fenceEnd(lines, at);
  const indent = new RegExp(`^ {0,${lines[at].search(/\S/)}}`);
  const inside = lines.slice(at + 1, end).map((line) => line.replace(indent, ""));
  yield* code(inside, parent);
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
  for (const [piece] of `${lines.join("\n")}\n`.matchAll(CODE_PIECE)) {
    add(box, "code", piece.endsWith("\n") ? {} : { className: "cut" }).append(piece);
    yield piece.length + NODE_CHARS;
  }
}

/** The lines of a quotation, a list item or a footnote. One that carries on a paragraph needs no mark or indent.
 * @param {string[]} lines @param {number} at @param {string} first
 * @param {(line: string) => ?string} unmarked null for a line that lacks the mark */
function contents(lines, at, first, unmarked) {
  const inside = [first];
  for (let isCode = false; ++at < lines.length; ) {
    const last = inside.at(-1);
    const isFence = FENCE.test(last);
    if (isFence) isCode = !isCode;
    const line = unmarked(lines[at]);
    const isAfterText = !isCode && !isFence && last.trim() && !HEADING.test(last);
    if (line === null && !(isAfterText && lines[at].trim() && !kindAt(lines, at))) break;
    inside.push(line ?? lines[at]);
  }
  return inside;
}

function* quote(lines, at, parent, scope) {
  const unmarked = (line) => (QUOTE.test(line) ? line.replace(QUOTE, "") : null);
  const inside = contents(lines, at, unmarked(lines[at]).replace(ALERT, "**$1**  "), unmarked);
  yield* blocks(inside, add(parent, "blockquote"), scope);
  return at + inside.length;
}

/** @param {string[]} lines @param {number} at @param {string} mark @param {number} indent */
function hanging(lines, at, mark, indent) {
  return contents(lines, at, lines[at].slice(mark.length), (line) => {
    const untabbed = line.replace(/^(?: {0,3}\t)+/, (tabs) => tabs.replace(/ *\t/g, "    "));
    return !line.trim() || untabbed.startsWith(" ".repeat(indent)) ? untabbed.slice(indent) : null;
  });
}

function* list(lines, at, parent, scope) {
  const [, bullet, , stop] = ITEM.exec(lines[at]);
  const box = add(parent, bullet ? "ul" : "ol");
  while (at < lines.length && kindAt(lines, at) === list) {
    const [mark, , number] = ITEM.exec(lines[at]);
    if (!mark.includes(bullet ?? stop)) break; // another marker starts another list
    const indent = mark.endsWith("\t") ? (mark.length + 3) & ~3 : mark.length + !mark.endsWith(" ");
    const item = add(box, "li", number ? { value: Number(number) } : {});
    const inside = hanging(lines, at, mark, indent);
    inside[0] = inside[0].replace(/^\[([ xX])\] /, (_, tick) => (tick === " " ? "☐ " : "☑ "));
    at += inside.length;
    yield* blocks(inside, item, scope);
    yield NODE_CHARS;
  }
  return at;
}

function* footnote(lines, at, parent, scope) {
  const [mark, label] = NOTE.exec(lines[at]);
  const inside = hanging(lines, at, mark, 4);
  const box = add(parent, "aside");
  add(box, "sup").append(label);
  yield* blocks(inside, add(box, "div"), scope);
  return at + inside.length;
}

function* table(lines, at, parent, scope) {
  const end = endOf(lines, at + 2, (line) => line.includes("|") && !HEADING.test(line));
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
      yield* inline(add(row, index === at ? "th" : "td", { className: alignments[column] ?? "" }), cell, scope);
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
