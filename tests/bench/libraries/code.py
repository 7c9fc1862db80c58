"""Code editors, highlighters, viewers of logs and JSON, and diffs."""

import json

from tests.bench.libraries.case import Case

REACT = ["react@18.3.1", "react-dom@18.3.1"]
BODY = "<h1>Gauge service</h1><p>The platform team keeps this file.</p><div id=app style=height:500px></div>"


def _source(count):
    lines = ("def step_{}(gauge):", "    if gauge.level  <  {}:", "\treturn '<b>{}</b>'", "", "# part {}")
    return "\n".join(lines[n % 5].format(n) for n in range(count))


LONG, SHORT = _source(2000), _source(60)
CHANGED = LONG.replace("<  6:", "<  7:").replace("# part 1994", "# last\n# of all")
LOG = "\n".join(f"12:00:{n % 60:02}  step {n}    done" for n in range(600))
DATA = {"gauges": [{"name": f"gauge-{n}", "level": n + 0.5} for n in range(12)]}
TEXTS = {
    "LONG": LONG,
    "SHORT": SHORT,
    "CHANGED": CHANGED,
    "LOG": LOG,
    "DATA": DATA,
    "OLD": "def f():\n    retries = 3\n    wait = 1\n    return retries\n",
    "NEW": "def f():\n    retries = 10\n    wait = 2\n    log()\n    return retries\n",
}
HUNK = " def f():\n-    retries = 3\n-    wait = 1\n"
HUNK += "+    retries = 10\n+    wait = 2\n+    log()\n     return retries\n"
TEXTS["PATCH"] = f"diff --git a/f.py b/f.py\n--- a/f.py\n+++ b/f.py\n@@ -1,4 +1,5 @@\n{HUNK}"
DIFF = ["```diff\n", HUNK]
LONG_DIFF = [
    "```diff\n",
    "\n-    if gauge.level  <  6:\n+    if gauge.level  <  7:\n",
    "\n-# part 1994\n+# last\n",
]


def _case(name, packages, script, expect, is_named=True):
    texts = "".join(f"const {key} = {json.dumps(text)};" for key, text in TEXTS.items())
    script = f"{texts}const app = document.getElementById('app');{script}"
    return Case(name, packages, BODY, script, expect, is_named=is_named)


def _react(name, packages, imports, element, expect, is_named=False):
    script = f"import React from 'react';import {{createRoot}} from 'react-dom/client';{imports};"
    return _case(name, REACT + packages, f"{script}createRoot(app).render({element})", expect, is_named)


def _block(text):
    return ["```", f"\n{text}\n```"]


MONACO = "import * as monaco from './node_modules/monaco-editor/esm/vs/editor/editor.api.js';"
CASES = [
    _case(
        "monaco", ["monaco-editor@0.58.0"], MONACO + "monaco.editor.create(app, {value: LONG})", _block(LONG)
    ),
    _case(
        "monaco-diff",
        ["monaco-editor@0.52.2"],
        MONACO + "const {createDiffEditor, createModel} = monaco.editor;"
        "createDiffEditor(app).setModel({original: createModel(LONG), modified: createModel(CHANGED)})",
        LONG_DIFF,
    ),
    _case(
        "codemirror5",
        ["codemirror@5.65.18"],
        "import CodeMirror from 'codemirror';import 'codemirror/lib/codemirror.css';"
        "CodeMirror(app, {value: LONG, lineNumbers: true})",
        _block(LONG),
    ),
    _case(
        "codemirror6",
        ["codemirror@6.0.2"],
        "import {EditorView, basicSetup} from 'codemirror';"
        "new EditorView({doc: LONG, parent: app, extensions: [basicSetup]})",
        _block(LONG),
    ),
    _case(
        "ace",
        ["ace-builds@1.45.2"],
        "import ace from 'ace-builds';ace.edit(app, {value: LONG})",
        _block(LONG),
    ),
    *(
        _case(
            f"diff2html-{layout}",
            ["diff2html@3.8.16"],
            "import {html} from 'diff2html';import 'diff2html/bundles/css/diff2html.min.css';"
            f"app.innerHTML = html(PATCH, {{outputFormat: '{layout}'}})",
            DIFF,
        )
        for layout in ("line-by-line", "side-by-side")
    ),
    *(
        _react(
            f"react-diff-viewer-{name}",
            ["react-diff-viewer-continued@4.4.0"],
            "import Viewer from 'react-diff-viewer-continued'",
            f"<Viewer oldValue={{OLD}} newValue={{NEW}} splitView={{{is_split}}}/>",
            DIFF,
            is_named=True,
        )
        for name, is_split in (("split", "true"), ("unified", "false"))
    ),
    _react(
        "react-diff-view",
        ["react-diff-view@3.3.3"],
        "import {parseDiff, Diff} from 'react-diff-view';import 'react-diff-view/style/index.css'",
        "<Diff viewType='split' diffType='modify' hunks={parseDiff(PATCH)[0].hunks}/>",
        DIFF,
    ),
    _react(
        "git-diff-view",
        ["@git-diff-view/react@0.1.7"],
        "import {DiffView} from '@git-diff-view/react';import '@git-diff-view/react/styles/diff-view.css'",
        "<DiffView data={{hunks: [PATCH], oldFile: {content: OLD}, newFile: {content: NEW}}}/>",
        DIFF,
    ),
    _case(
        "codemirror-merge",
        ["codemirror@6.0.2", "@codemirror/merge@6.13.0"],
        "import {MergeView} from '@codemirror/merge';"
        "new MergeView({a: {doc: LONG}, b: {doc: CHANGED}, parent: app})",
        LONG_DIFF,
        is_named=False,
    ),
    _react(
        "react-syntax-highlighter",
        ["react-syntax-highlighter@16.1.2"],
        "import {Light} from 'react-syntax-highlighter'",
        "<Light showLineNumbers wrapLongLines PreTag='div'>{SHORT}</Light>",
        _block(SHORT),
    ),
    _case(
        "highlightjs-numbers",
        ["highlight.js@11.11.1", "highlightjs-line-numbers.js@2.9.1"],
        "window.hljs = require('highlight.js/lib/common');require('highlightjs-line-numbers.js');"
        "app.innerHTML = '<pre><code class=language-python></code></pre>';"
        "const code = app.querySelector('code');"
        "code.textContent = SHORT;hljs.highlightElement(code);hljs.lineNumbersBlock(code)",
        _block(SHORT),
        is_named=False,
    ),
    _case(
        "prism-code-editor",
        ["prism-code-editor@5.4.0"],
        "import {createEditor} from 'prism-code-editor';import 'prism-code-editor/layout.css';"
        "createEditor(app, {value: SHORT, language: 'text'})",
        _block(SHORT),
        is_named=False,
    ),
    _case(
        "xterm",
        ["@xterm/xterm@6.0.0"],
        "import {Terminal} from '@xterm/xterm';import '@xterm/xterm/css/xterm.css';"
        "const terminal = new Terminal({convertEol: true});terminal.open(app);terminal.write(LOG)",
        _block(LOG),
        is_named=False,
    ),
    _react(
        "react-logviewer",
        ["@melloware/react-logviewer@6.5.5"],
        "import {LazyLog} from '@melloware/react-logviewer'",
        "<LazyLog text={LOG} height={500}/>",
        _block(LOG),
    ),
    _react(
        "react-json-view-lite",
        ["react-json-view-lite@2.5.0"],
        "import {JsonView} from 'react-json-view-lite';import 'react-json-view-lite/dist/index.css'",
        "<JsonView data={DATA}/>",
        [text for n in range(12) for text in (f'"gauge-{n}"', f"{n}.5")],
    ),
    _case(
        "codemirror-unified",
        ["codemirror@6.0.2", "@codemirror/merge@6.13.0"],
        "import {EditorView} from 'codemirror';import {unifiedMergeView} from '@codemirror/merge';"
        "new EditorView({doc: CHANGED, parent: app, extensions: unifiedMergeView({original: LONG})})",
        LONG_DIFF,
        is_named=False,
    ),
    _case(
        "jsoneditor",
        ["jsoneditor@10.4.3"],
        "import Editor from 'jsoneditor';import 'jsoneditor/dist/jsoneditor.css';"
        "new Editor(app, {mode: 'code'}, DATA)",
        _block(json.dumps(DATA, indent=2)),
        is_named=False,
    ),
    _case(
        "codejar",
        ["codejar@4.2.0"],
        "import {CodeJar} from 'codejar';app.style.fontFamily = 'monospace';"
        "CodeJar(app, () => {}).updateCode(LONG)",
        _block(LONG),
        is_named=False,
    ),
    _case(
        "codeflask",
        ["codeflask@1.4.1"],
        "import CodeFlask from 'codeflask';app.style.position = 'relative';"
        "new CodeFlask(app, {language: 'js', lineNumbers: true}).updateCode(SHORT)",
        _block(SHORT),
        is_named=False,
    ),
    _react(
        "react-simple-code-editor",
        ["react-simple-code-editor@0.14.1"],
        "import Editor from 'react-simple-code-editor'",
        "<Editor value={SHORT} highlight={(text) => <>{text}</>} style={{fontFamily: 'monospace'}}/>",
        _block(SHORT),
    ),
    _react(
        "react-code-blocks",
        ["react-code-blocks@0.1.6"],
        "import {CodeBlock} from 'react-code-blocks'",
        "<CodeBlock text={SHORT} language='python' showLineNumbers/>",
        _block(SHORT),
    ),
    _react(
        "patternfly-log-viewer",
        ["@patternfly/react-log-viewer@5.3.0", "@patternfly/patternfly@5.4.2"],
        "import {LogViewer} from '@patternfly/react-log-viewer';"
        "import '@patternfly/patternfly/patternfly-base.css'",
        "<LogViewer data={LOG} height={400} hasLineNumbers/>",
        _block(LOG),
    ),
    _case(
        "jquery-terminal",
        ["jquery@3.7.1", "jquery.terminal@2.44.1"],
        "const $ = require('jquery');require('jquery.terminal')(window, $);"
        "require('jquery.terminal/css/jquery.terminal.css');$(app).terminal(() => {}, {greetings: LOG})",
        ["```", LOG],
        is_named=False,
    ),
    _case(
        "mergely",
        ["mergely@5.3.6"],
        "import Mergely from 'mergely';import 'mergely/lib/mergely.css';"
        "new Mergely('#app', {lhs: LONG, rhs: CHANGED})",
        LONG_DIFF,
        is_named=False,
    ),
]
