"""Rich-text editors, and libraries that show a state, a date or a formula without its words."""

import json
from pathlib import Path

from .case import Case

REACT = ["react@18.3.1", "react-dom@18.3.1"]
PAGE = (
    "<nav><a href=/a>Spaces</a> <a href=/b>People</a></nav><main><h1>Pier plan</h1><div id=app></div></main>"
)
MOUNT = "import React from 'react'; import {createRoot} from 'react-dom/client';"
PROSE = "The board met to settle how pier {} should be repaired before the autumn gales arrive."
CODE = "def mend(pile):\n    if pile.rotten:\n        return replace(pile)"
PIERS = range(1, 13)
LISTS = "<ul><li>Order timber<ul><li>Oak piles</li></ul></li><li>Book divers</li></ul>"


def document(tasks="", code=f"<pre><code>{CODE}</code></pre>"):
    """As a string of JavaScript."""
    return json.dumps(
        "".join(f"<h2>Pier {n}</h2><p>{PROSE.format(n)}</p>{LISTS}{code}{tasks}" for n in PIERS)
    )


def whole(tasks=True, code=True):
    section = ["- Order timber\n", "  - Oak piles\n", "- Book divers"]
    section += [f"\n{CODE}\n```"] * code + ["[x] Survey done", "[ ] Permit open"] * tasks
    return [text for n in PIERS for text in (PROSE.format(n), *section)]


def tasks(item, around="<ul>"):
    return f"{around}{item(True, 'Survey done')}{item(False, 'Permit open')}</ul>"


def checks(passed, failed):
    """A list of checks in JSX, told apart only by what the two arguments draw."""
    rows = "".join(f"<div>{failed if n % 3 == 0 else passed} <span>ci/job-{n}</span></div>" for n in PIERS)
    return f"createRoot(app).render(<><p>{PROSE.format(1)}</p>{rows}</>)"


def results(passed="✓", failed="✗"):
    return [f"{failed if n % 3 == 0 else passed} ci/job-{n}" for n in PIERS]


MARKDOWN = json.dumps(
    "".join(
        f"## Pier {n}\n\n{PROSE.format(n)}\n\n- Order timber\n    - Oak piles\n- Book divers\n\n"
        f"```\n{CODE}\n```\n\n- [x] Survey done\n- [ ] Permit open\n\n"
        for n in PIERS
    )
)
PARAGRAPHS = json.dumps([PROSE.format(n) for n in PIERS])
QUILL_TASKS = tasks(lambda done, text: f"<li data-list={'checked' if done else 'unchecked'}>{text}</li>")
TIPTAP_TASKS = tasks(
    lambda done, text: f"<li data-type=taskItem data-checked={json.dumps(done)}>{text}</li>",
    "<ul data-type=taskList>",
)
INPUT_TASKS = tasks(lambda done, text: f"<li><input type=checkbox {'checked' * done}>{text}</li>")
TINY_TASKS = tasks(
    lambda done, text: f"<li class='{'tox-checklist--checked' * done}'>{text}</li>",
    "<ul class=tox-checklist>",
)
FORMULAS = "".join(
    f"<p>{PROSE.format(n)} \\(\\frac{{{n}}}{{4}} \\times 10^5 + \\sqrt{{x_i}}\\)</p>" for n in PIERS
)

CASES = [
    Case(
        "quill",
        ["quill@2.0.3"],
        PAGE,
        "import Quill from 'quill'; import 'quill/dist/quill.snow.css';"
        f"new Quill(app, {{theme: 'snow'}}).clipboard.dangerouslyPasteHTML({document(QUILL_TASKS)})",
        whole(),
    ),
    Case(
        "tiptap",
        [
            f"@tiptap/{name}@2.26.1"
            for name in ["core", "pm", "starter-kit", "extension-task-list", "extension-task-item"]
        ],
        PAGE,
        "import {Editor} from '@tiptap/core'; import Kit from '@tiptap/starter-kit';"
        "import List from '@tiptap/extension-task-list'; import Item from '@tiptap/extension-task-item';"
        f"new Editor({{element: app, extensions: [Kit, List, Item], content: {document(TIPTAP_TASKS)}}})",
        whole(),
    ),
    Case(
        "lexical",
        [
            "lexical@0.28.0",
            *(f"@lexical/{name}@0.28.0" for name in ["rich-text", "list", "code", "link", "markdown"]),
        ],
        PAGE,
        """import {createEditor} from 'lexical'; import * as rich from '@lexical/rich-text';
        import * as list from '@lexical/list'; import * as code from '@lexical/code';
        import * as md from '@lexical/markdown'; import {LinkNode} from '@lexical/link';
        const editor = createEditor({nodes: [rich.HeadingNode, rich.QuoteNode, list.ListNode,
          list.ListItemNode, code.CodeNode, code.CodeHighlightNode, LinkNode]});
        app.contentEditable = true; editor.setRootElement(app); code.registerCodeHighlighting(editor);
        """
        f"editor.update(() => md.$convertFromMarkdownString({MARKDOWN}, [md.CHECK_LIST, "
        "...md.TRANSFORMERS]))",
        whole(),
    ),
    Case(
        "ckeditor",
        ["ckeditor5@44.3.0"],
        PAGE,
        "import {ClassicEditor, Essentials, Paragraph, Heading, List, TodoList, CodeBlock} from 'ckeditor5';"
        "import 'ckeditor5/ckeditor5.css'; ClassicEditor.create(app, {licenseKey: 'GPL',"
        "plugins: [Essentials, Paragraph, Heading, List, TodoList, CodeBlock], "
        "toolbar: ['heading', 'todoList'],"
        f"initialData: {document(INPUT_TASKS)}}})",
        whole(),
    ),
    Case(
        "editorjs",
        ["@editorjs/editorjs@2.30.8", "@editorjs/list@2.0.6", "@editorjs/code@2.9.3"],
        PAGE,
        "import Editor from '@editorjs/editorjs'; import list from '@editorjs/list';"
        "import code from '@editorjs/code';"
        "const item = (content, checked, ...items) => ({content, meta: {checked}, items});"
        "new Editor({holder: app, tools: {list, code}, data: {blocks:"
        f"{PARAGRAPHS}.flatMap((text) => [{{type: 'paragraph', data: {{text}}}},"
        "{type: 'list', data: {style: 'unordered',"
        "  items: [item('Order timber', false, item('Oak piles')), item('Book divers')]}},"
        f"{{type: 'code', data: {{code: {json.dumps(CODE)}}}}},"
        "{type: 'list', data: {style: 'checklist', items: [item('Survey done', true), "
        "item('Permit open')]}}])}})",
        whole(),
    ),
    Case(
        "mathjax-chtml",
        ["mathjax@3.2.2"],
        f"<h1>Loads</h1>{FORMULAS}\\[\\sum_{{k=1}}^n a_k^2 \\sqrt[3]{{y}}\\]<script>MathJax = "
        "{options: {enableAssistiveMml: false,"
        "menuOptions: {settings: {assistiveMml: false}}}, startup: {pageReady: () =>"
        "MathJax.startup.defaultPageReady().then(() => delete window.MathJax)}}</script>"
        "<script src=/mathjax.js></script>",
        "",
        [f"$\\frac{{{n}}}{{4}}×10^{{5}}+\\sqrt{{x_{{i}}}}$" for n in PIERS]
        + ["$$∑_{k=1}^{n}a_{k}^{2}\\sqrt[3]{y}$$"],
        files={"/mathjax.js": Path("mathjax/es5/tex-chtml.js")},
    ),
    Case(
        "relative-time",
        ["@github/relative-time-element@4.4.5"],
        f"<h1>Log</h1><p>{PROSE.format(1)} <relative-time format=relative threshold=P99Y "
        "datetime=2024-03-05T10:14:36Z></relative-time></p>",
        "import '@github/relative-time-element'",
        ["2024-03-05"],
        [" ago"],
    ),
    Case(
        "blocknote",
        ["@blocknote/core@0.25.1"],
        PAGE,
        "import {BlockNoteEditor} from '@blocknote/core'; import '@blocknote/core/style.css';"
        "const editor = BlockNoteEditor.create(); editor.mount(app);"
        "const item = (content, ...children) => ({type: 'bulletListItem', content, children});"
        "const task = (content, checked) => ({type: 'checkListItem', content, props: {checked}});"
        "editor.replaceBlocks(editor.document, "
        f"{PARAGRAPHS}.flatMap((content) => [{{type: 'paragraph', content}},"
        "item('Order timber', item('Oak piles')), item('Book divers'), {type: 'codeBlock', "
        f"content: {json.dumps(CODE)}}},"
        "task('Survey done', true), task('Permit open', false)]))",
        whole(),
        is_named=False,
    ),
    Case(
        "trix",
        ["trix@2.1.12"],
        PAGE,
        "import 'trix'; import 'trix/dist/trix.css';"
        "app.innerHTML = '<input id=text type=hidden><trix-editor input=text></trix-editor>';"
        f"text.value = {document(code=f'<pre>{CODE}</pre>')}",
        whole(tasks=False),
        is_named=False,
    ),
    Case(
        "toast-ui-editor",
        ["@toast-ui/editor@3.2.2"],
        PAGE,
        "import Editor from '@toast-ui/editor'; import '@toast-ui/editor/dist/toastui-editor.css';"
        "new Editor({el: app, height: 'auto', initialEditType: 'wysiwyg', usageStatistics: false,"
        f"initialValue: {MARKDOWN}}})",
        whole(),
        is_named=False,
    ),
    Case(
        "draft-js",
        ["draft-js@0.11.7", *REACT],
        PAGE + "<script>global = window</script>",
        f"{MOUNT} import * as D from 'draft-js'; import 'draft-js/dist/Draft.css';"
        "const item = (text, depth) => ({type: 'unordered-list-item', text, depth});"
        "const content = D.convertFromRaw({entityMap: {}, "
        f"blocks: {PARAGRAPHS}.flatMap((text) => [{{text}},"
        "item('Order timber', 0), item('Oak piles', 1), item('Book divers', 0),"
        f"{{type: 'code-block', text: {json.dumps(CODE)}}}])}});"
        "createRoot(app).render(<D.Editor "
        "editorState={D.EditorState.createWithContent(content)} onChange={() => {}}/>)",
        whole(tasks=False),
        is_named=False,
    ),
    Case(
        "tinymce",
        ["tinymce@7.7.1"],
        PAGE,
        "import tinymce from 'tinymce'; import 'tinymce/models/dom'; import 'tinymce/themes/silver';"
        f"import 'tinymce/icons/default'; app.innerHTML = {document(TINY_TASKS)};"
        "tinymce.init({target: app, inline: true, skin: false, license_key: 'gpl'})",
        whole(),
        is_named=False,
    ),
    Case(
        "lucide",
        ["lucide-react@0.475.0", *REACT],
        PAGE,
        f"{MOUNT} import {{CircleCheck, CircleX}} from 'lucide-react';"
        + checks("<CircleCheck/>", "<CircleX/>"),
        results(),
        is_named=False,
    ),
    Case(
        "font-awesome",
        ["@fortawesome/fontawesome-free@6.7.2", *REACT],
        PAGE,
        f"{MOUNT} import '@fortawesome/fontawesome-free/css/all.css';"
        + checks("<i className='fa-solid fa-circle-check'/>", "<i className='fa-solid fa-xmark'/>"),
        results(),
        is_named=False,
    ),
    Case(
        "radix-switch",
        ["@radix-ui/react-switch@1.1.3", *REACT],
        PAGE,
        f"{MOUNT} import {{Root, Thumb}} from '@radix-ui/react-switch';"
        + checks("<Root checked><Thumb/></Root>", "<Root><Thumb/></Root>"),
        results("[x]", "[ ]"),
        is_named=False,
    ),
]
