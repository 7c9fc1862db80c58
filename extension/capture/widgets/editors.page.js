/** Gives editors.js the whole text of a code editor or terminal, which draws only the lines in view. */
globalThis.web2mdParts.push((/** @type {import("../../shims/shared.js").Shim} */ shim) => {
  const { WeakRef } = globalThis;

  /**
   * Monaco and xterm.js leave no way from an element to its object. So note each object that is given a
   * property which only they use.
   * @param {string} name @returns {() => any[]} those objects
   */
  function ownersOf(name) {
    const owners = [];
    shim.onAssigned(name, (owner) => owners.push(new WeakRef(owner)));
    return () => owners.map((owner) => owner.deref());
  }
  const monacos = ownersOf("_modelData");
  const terminals = ownersOf("_helperContainer");

  function monaco(element) {
    const model = monacos()
      .find((editor) => editor?.getDomNode?.() === element)
      ?.getModel();
    return model && { text: model.getValue(), language: model.getLanguageId?.() };
  }

  function codeMirror5({ CodeMirror: editor }) {
    return editor && { text: editor.getValue(), language: editor.getMode().name };
  }

  function codeMirror6(element) {
    const content = element.querySelector(".cm-content");
    const { doc, values } = (content?.cmTile ?? content?.cmView)?.view.state ?? {};
    if (!doc) return null;
    // A unified diff keeps the old document as a field of its state.
    const isDiff = element.matches(".cm-merge-b:not(.cm-mergeView *)");
    const old = isDiff ? values.find((value) => value?.sliceString && value.lineAt) : null;
    return { text: doc.toString(), old: old?.toString(), language: content.dataset.language };
  }

  function ace({ env }) {
    const session = env?.editor?.session;
    return session && { text: session.getValue(), language: session.getMode().$id?.split("/").pop() };
  }

  function xterm(element) {
    const lines = terminals().find((terminal) => terminal?.element === element)?.buffer.lines;
    if (!lines) return null;
    let text = "";
    for (let n = 0; n < lines.length; n++) {
      const goesOn = n + 1 < lines.length && lines.get(n + 1).isWrapped;
      text += lines.get(n).translateToString(true) + (goesOn ? "" : "\n");
    }
    return { text, isCut: lines.isFull && lines.length > 500 };
  }

  shim.widget(
    "editor",
    (element) => monaco(element) ?? codeMirror5(element) ?? ace(element) ?? xterm(element) ?? codeMirror6(element),
  );
});
