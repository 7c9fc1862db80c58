/** Code editors and terminals, as one code block; two editors that are compared, as a diff. */
{
  const { EDITORS } = CodeMarks;
  const COMPARISONS = ".monaco-diff-editor, .cm-mergeView, .CodeMirror-merge, .acediff__wrap, .mergely-editor";
  const LINES = ".view-lines:not(.line-delete) > .view-line, .CodeMirror-code pre.CodeMirror-line, .cm-line, .ace_line, .xterm-rows > *";
  /** As tall as the whole text would be. */
  const SIZERS = ".view-lines, .CodeMirror-sizer, .cm-content, .ace_scrollbar-v > *";
  /** What applications put between the lines, such as a reviewer's comments. */
  const INSERTS = `.view-zones > :not(.line-delete), .zone-widget, .CodeMirror-linewidget, .ace_lineWidgetContainer,
    .cm-content > :not(.cm-line, .cm-gap, .cm-deletedChunk, .cm-collapsedLines)`;

  /** @typedef {{text: string, old?: string, language?: string, notRead?: string}} Source */

  /** @param {Element} editor @returns {Source} */
  const sourceOf = (editor) => {
    const line = editor.querySelector(LINES);
    if (line && getComputedStyle(line).webkitTextSecurity !== "none") return { text: "" }; // a masked secret
    const { text, old, language, isCut } = Widgets.ask("editor", editor) ?? {};
    if (typeof text !== "string") return drawnLines(editor);
    return { text, old, language, notRead: isCut ? "a terminal's oldest lines, which it no longer holds." : undefined };
  };

  /** In the order in which they are seen, which is not that of the markup. @param {Element} editor @returns {Source} */
  const drawnLines = (editor) => {
    const lines = [...editor.querySelectorAll(LINES)]
      .map((line) => ({ line, box: line.getBoundingClientRect() }))
      .sort((a, b) => a.box.top - b.box.top);
    const text = lines.map(({ line }) => line.textContent).join("\n");
    const span = lines.length && lines.at(-1).box.bottom - lines[0].box.top;
    const slack = 2 * lines[0]?.box.height;
    const height = editor.querySelector(SIZERS)?.offsetHeight ?? Infinity;
    const fillsView = span > editor.clientHeight - slack && height > Math.max(span, editor.clientHeight) + slack;
    const isPart = !lines.length || fillsView || lines[0].line.offsetTop > slack || editor.querySelector(".cm-gap");
    const notRead = `an editor's lines that are out of view; ${lines.length} are here. Read the file's raw or download URL.`;
    return { text, notRead: isPart ? notRead : undefined };
  };

  /** A parser drops the first line break of a `pre`. @param {Source} source */
  const block = ({ text, language }) =>
    `<pre${Markup.attribute("data-language", String(language ?? ""))}>\n${Markup.text(String(text))}</pre>`;

  /** convert/html/listings/ works out the changes. @param {Source} old @param {Source} source */
  const comparison = (old, source) => `<div data-web2md-compare>${block(old)}${block(source)}</div>`;

  /** @param {Element} element @param {Capture} capture */
  const inserts = (element, capture) =>
    [...element.querySelectorAll(INSERTS)]
      .filter((insert) => insert.textContent.trim())
      .map((insert) => capture.row(insert))
      .join("");

  Widgets.add(COMPARISONS, (element, capture) => {
    const editors = [...element.querySelectorAll(EDITORS)].filter((editor) => !editor.closest(INSERTS));
    if (editors.length !== 2) return null;
    const [old, source] = editors.map(sourceOf);
    // Different parts of two texts would show changes that nobody made.
    if (old.notRead || source.notRead) {
      return { notRead: "which lines a diff adds and removes. Its old and new texts are here, in that order." };
    }
    return { html: comparison(old, source) + inserts(element, capture) };
  });

  Widgets.add(EDITORS, (editor, capture) => {
    const source = sourceOf(editor);
    const html = source.old ? comparison({ text: source.old }, source) : source.text.trim() && block(source);
    // With no lines, it is something else that has an editor's class name.
    if (source.notRead && !html) return editor.textContent.trim() ? null : { notRead: source.notRead };
    return { html: html + inserts(editor, capture), notRead: source.notRead };
  });
}

// Markdown cannot strike out a block of code, so it is written as removed lines.
Widgets.add("pre", (block, capture) => {
  if (!getComputedStyle(block).textDecorationLine.includes("line-through")) return null;
  const isShown = !block.firstElementChild && capture.row(block).includes(Markup.text(block.textContent));
  return isShown ? { html: `<pre><code class="language-diff">${Markup.text(block.textContent.replace(/^/gm, "-"))}</code></pre>` } : null;
});
