"""Carousels, tabs, viewers, editors and form widgets that the product was not written against."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import json
from dataclasses import replace

from tests.bench.libraries.case import Case

REACT = ["react@18.3.1", "react-dom@18.3.1"]
BODY = (
    "<main><h1>Harbour report</h1><p>What the harbour office recorded this year.</p><div id=app></div></main>"
)
TEXTS = [f"Berth {n} was dredged in spring and now takes ships of {n}00 tonnes." for n in range(1, 7)]
LINES = [f"const berth{n} = depth({n});" for n in range(300)]
DATA = f"const texts = {json.dumps(TEXTS)}, code = {json.dumps(chr(10).join(LINES))};"
DATA += "const app = document.getElementById('app');"
SLIDES = "app.innerHTML = texts.map(t => `<div class=${name}><p>${t}</p></div>`).join('');"
TREE = "const tree = {port: {berths: texts.map(note => ({survey: {note}}))}};"


def case(name, packages, script, expect=TEXTS, reject=()):
    return Case(name, packages, BODY, DATA + script, expect, list(reject), is_named=False)


def react(name, package, script, element, *scoring):
    start = "import React from 'react'; import {createRoot} from 'react-dom/client';"
    return case(name, [*REACT, package], f"{start}{script};createRoot(app).render({element})", *scoring)


def vue(name, package, script, node):
    return case(
        name,
        ["vue@3.5.13", package],
        f"import {{createApp, h}} from 'vue';{script};createApp({{render: () => {node}}}).mount(app)",
    )


CASES = [
    case(
        "keen-slider",
        ["keen-slider@6.8.6"],
        "import Slider from 'keen-slider'; import 'keen-slider/keen-slider.min.css';"
        f"const name = 'keen-slider__slide';{SLIDES} app.className = 'keen-slider'; new Slider(app, {{loop: true}})",
    ),
    case(
        "tiny-slider",
        ["tiny-slider@2.9.4"],
        "import {tns} from 'tiny-slider'; import 'tiny-slider/dist/tiny-slider.css';"
        f"const name = 'item';{SLIDES} tns({{container: app, mode: 'gallery'}})",
    ),
    vue(
        "vue3-carousel",
        "vue3-carousel@0.14.0",
        "import {Carousel, Slide, Navigation} from 'vue3-carousel'; import 'vue3-carousel/carousel.css'",
        "h(Carousel, {wrapAround: true}, {default: () => texts.map(t => h(Slide, {key: t}, () => h('p', t))),"
        "addons: () => h(Navigation)})",
    ),
    case(
        "accordion-js",
        ["accordion-js@3.3.4"],
        "import Accordion from 'accordion-js'; import 'accordion-js/dist/accordion.min.css';"
        "app.innerHTML = texts.map((t, i) => `<div class=ac><h2 class=ac-header><button class=ac-trigger>"
        "Part ${i}</button></h2><div class=ac-panel><p class=ac-text>${t}</p></div></div>`).join('');"
        "new Accordion(app)",
    ),
    react(
        "rc-collapse",
        "rc-collapse@3.9.0",
        "import Collapse from 'rc-collapse'; import 'rc-collapse/assets/index.css'",
        "<Collapse defaultActiveKey='0' items={texts.map((t, i) => ({key: `${i}`, label: `Part ${i}`, children: t}))}/>",
    ),
    case(
        "github-tabs",
        ["@github/tab-container-element@4.8.2"],
        "import '@github/tab-container-element'; app.innerHTML = '<tab-container>' +"
        "texts.map((t, i) => `<button role=tab id=t${i}>Part ${i}</button>`).join('') +"
        "texts.map((t, i) => `<div role=tabpanel aria-labelledby=t${i} ${i ? 'hidden' : ''}>${t}</div>`).join('')"
        "+ '</tab-container>'",
    ),
    react(
        "react-json-tree",
        "react-json-tree@0.19.0",
        f"import {{JSONTree}} from 'react-json-tree';{TREE}",
        "<JSONTree data={tree}/>",
    ),
    case(
        "json-formatter",
        ["json-formatter-js@2.5.18"],
        f"import Formatter from 'json-formatter-js';{TREE} app.append(new Formatter(tree, 2).render())",
    ),
    vue(
        "vue-json-pretty",
        "vue-json-pretty@2.4.0",
        f"import Pretty from 'vue-json-pretty'; import 'vue-json-pretty/lib/styles.css';{TREE}",
        "h(Pretty, {data: tree, deep: 3})",
    ),
    react(
        "textarea-code-editor",
        "@uiw/react-textarea-code-editor@3.1.0",
        "import Editor from '@uiw/react-textarea-code-editor'",
        "<Editor value={code} language='js'/>",
        ["\n".join(LINES)],
    ),
    case(
        "easymde",
        ["easymde@2.18.0"],
        "import Editor from 'easymde'; import 'easymde/dist/easymde.min.css'; app.innerHTML = '<textarea></textarea>';"
        "new Editor({initialValue: code, maxHeight: '300px', spellChecker: false, autoDownloadFontAwesome: false})",
        LINES,
    ),
    case(
        "choices",
        ["choices.js@11.0.3"],
        "import Choices from 'choices.js'; import 'choices.js/public/assets/styles/choices.css';"
        "app.innerHTML = '<label>Ports</label><select multiple><option selected>Bergen<option>Cadiz"
        "<option selected>Dover</select>'; new Choices(app.lastChild, {removeItemButton: true})",
        ["Bergen", "Dover"],
        ["Cadiz", "BergenDover", "BergenRemove"],
    ),
    case(
        "tagify",
        ["@yaireo/tagify@4.32.2"],
        "import Tagify from '@yaireo/tagify'; import '@yaireo/tagify/dist/tagify.css';"
        "app.innerHTML = '<label>Ports</label><input value=Bergen,Dover>'; new Tagify(app.lastChild)",
        ["Bergen", "Dover"],
        ["BergenDover", '"value"'],
    ),
    react(
        "rc-rate",
        "rc-rate@2.13.0",
        "import Rate from 'rc-rate'; import 'rc-rate/assets/index.css'",
        "<div>Pilots' rating: <Rate value={3} disabled/></div>",
        ["rating", "- [x] ★\n" * 3 + "- [ ] ★\n- [ ] ★"],
    ),
]
# These draw their closed parts only on a click, so they are also read with `expand`.
ON_A_CLICK = {"rc-collapse", "github-tabs", "react-json-tree", "json-formatter", "vue-json-pretty"}
CASES += [
    replace(one, name=f"{one.name}-expand", options=["--expand"]) for one in CASES if one.name in ON_A_CLICK
]
