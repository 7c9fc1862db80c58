"""Decks, carousels, tabs, accordions, trees and pagers. A case named `-plain` is read without --expand,
and can at best say what it lacks."""

from dataclasses import replace

from tests.bench.libraries.case import Case

REACT = ["react@18.3.1", "react-dom@18.3.1"]
JQUERY = "jquery@3.7.1"
MUI = [*REACT, "@mui/material@6.4.0", "@emotion/react@11.14.0", "@emotion/styled@11.14.0"]
INTRO = "<h1>Operations</h1><p>This page is kept by the platform team, and is read by those on call.</p>"
TEXTS = [f"Point {n} says that the ferry runs all winter, whatever the weather." for n in range(8)]
ROWS = [f"| Boat {n} | Pier {n} |" for n in range(57)]
DATA = f"""const texts = {TEXTS}, each = f => texts.map(f), app = document.getElementById('app');
const rows = Array.from({{length: 57}}, (_, n) => ({{key: n, name: 'Boat ' + n, pier: 'Pier ' + n}}));"""
GLOBAL_JQUERY = "const $ = window.$ = window.jQuery = require('jquery');"


def each(template):
    return "".join(template.format(n=n, text=text) for n, text in enumerate(TEXTS))


def case(name, packages, html, script, expect=TEXTS, **more):
    return Case(
        name, packages, f"<main>{INTRO}<div id=app>{html}</div></main>", DATA + script, expect, **more
    )


def react(name, packages, imports, tree, expect=TEXTS, **more):
    script = f"""import React from 'react'; import {{createRoot}} from 'react-dom/client'; {imports};
    function App() {{ const [at, go] = React.useState(0); return {tree} }} createRoot(app).render(<App/>);"""
    return case(name, packages, "", script, expect, **more)


ONCE = [f"{TEXTS[-1]}\n\n{TEXTS[0]}"]  # how a loop's copies of its first and last slides would read
LOADED = [
    case(
        "reveal",
        ["reveal.js@5.1.0"],
        f"<div class=reveal style=height:600px><div class=slides>"
        f"{each('<section><h2>Slide {n}</h2><p>{text}</section>')}</div></div>",
        "import Reveal from 'reveal.js'; import 'reveal.js/dist/reveal.css'; new Reveal().initialize()",
    ),
    case(
        "swiper",
        ["swiper@11.2.1"],
        f"<div class=swiper><div class=swiper-wrapper>"
        f"{each('<div class=swiper-slide><p>{text}</div>')}</div></div>",
        "import Swiper from 'swiper'; import 'swiper/css'; new Swiper('.swiper')",
    ),
    case(
        "slick",
        [JQUERY, "slick-carousel@1.8.1"],
        each("<div><p>{text}</div>"),
        GLOBAL_JQUERY
        + "require('slick-carousel'); require('slick-carousel/slick/slick.css'); $(app).slick()",
        reject=ONCE,
    ),
    case(
        "jquery-ui",
        [JQUERY, "jquery-ui-dist@1.13.3"],
        each("<h3>Question {n}</h3><div><p>{text}</div>"),
        GLOBAL_JQUERY + "require('jquery-ui-dist/jquery-ui.js'); $(app).accordion()",
    ),
    case(
        "splide",
        ["@splidejs/splide@4.1.4"],
        f"<div class=splide><div class=splide__track><div class=splide__list>"
        f"{each('<div class=splide__slide><p>{text}</div>')}</div></div></div>",
        "import S from '@splidejs/splide'; import '@splidejs/splide/css'; new S('.splide', {type: "
        "'loop'}).mount()",
        reject=ONCE,
        is_named=False,
    ),
    case(
        "flickity",
        ["flickity@2.3.0"],
        each("<div style=width:100%><p>{text}</div>"),
        "import F from 'flickity'; import 'flickity/css/flickity.css'; new F(app)",
        is_named=False,
    ),
    case(
        "bootstrap-carousel",
        ["bootstrap@5.3.3"],
        f"<div class=carousel><div class=carousel-inner>"
        f"{each('<div class=carousel-item><p>{text}</div>')}</div></div>",
        "import 'bootstrap/dist/css/bootstrap.css'; "
        "app.querySelector('.carousel-item').classList.add('active')",
        is_named=False,
    ),
    case(
        "shoelace-folds",
        ["@shoelace-style/shoelace@2.19.1"],
        "<sl-tab-group>"
        + each("<sl-tab slot=nav panel=p{n}>Part {n}</sl-tab>")
        + each("<sl-tab-panel name=p{n}><sl-details summary=Details>{text}</sl-details></sl-tab-panel>")
        + "</sl-tab-group>",
        "import '@shoelace-style/shoelace/dist/shoelace.js'",
        is_named=False,
    ),
]
ON_A_CLICK = [
    react(
        "mui-folds",
        MUI,
        "import {Tabs, Tab, Accordion, AccordionSummary, AccordionDetails} from '@mui/material'",
        """<><Tabs value={at} onChange={(_, n) => go(n)}>{[0, 1, 2, 3].map(n => <Tab
        label={'Part ' + n}/>)}</Tabs>
        <div><p>{texts[at]}</p></div>{[4, 5, 6, 7].map(n => <Accordion
        slotProps={{transition: {unmountOnExit: true}}}>
        <AccordionSummary>Question {n}</AccordionSummary><AccordionDetails>{texts[n]}</AccordionDetails>
        </Accordion>)}</>""",
    ),
    react(
        "radix-folds",
        [*REACT, "@radix-ui/react-tabs@1.1.2", "@radix-ui/react-accordion@1.2.2"],
        "import * as T from '@radix-ui/react-tabs'; import * as A from '@radix-ui/react-accordion'",
        """<T.Root defaultValue='t0'><T.List>{[0, 1].map(n => <T.Trigger
        value={'t' + n}>Part {n}</T.Trigger>)}</T.List>
        {[0, 1].map(t => <T.Content value={'t' + t}><A.Root type='single'>{[0, 1, 2, 3].map(n => <A.Item
        value={'a' + n}>
        <A.Header><A.Trigger>Question {n}</A.Trigger></A.Header><A.Content>{texts[t * 4 + n]}</A.Content>
        </A.Item>)}
        </A.Root></T.Content>)}</T.Root>""",
    ),
    react(
        "antd-folds",
        [*REACT, "antd@5.23.0"],
        "import {Tabs, Collapse, Tree, Table} from 'antd'; const item = n => ({key: n, label: 'Part ' + "
        "n, children: texts[n]})",
        """<><Tabs items={[0, 1, 2].map(item)}/><Collapse accordion items={[3, 4, 5].map(item)}/>
        <Tree treeData={[{key: 'a', title: 'Fleet', children: [{key: 'b', title: texts[6],
        children: [{key: 'c', title: texts[7]}]}]}]}/>
        <Table dataSource={rows} columns={['name', 'pier'].map(c => ({title: c, dataIndex: c}))}/></>""",
        TEXTS + ROWS,
    ),
    case(
        "jstree",
        [JQUERY, "jstree@3.3.17"],
        "",
        GLOBAL_JQUERY
        + """require('jstree'); require('jstree/dist/themes/default/style.css');
        $(app).jstree({core: {data: each((text, n) => ({text: 'Folder ' + n, children: [{text: 'Inner',
        children: [text]}]}))}})""",
    ),
    case(
        "datatables-pages",
        [JQUERY, "datatables.net@2.2.1"],
        "<table></table>",
        """import D from 'datatables.net';
        new D('table', {data: rows, order: [], columns: ['name', 'pier'].map(c => ({title: c, data: c}))})""",
        ROWS,
    ),
    react(
        "headless-ui",
        [*REACT, "@headlessui/react@2.2.0"],
        "import * as H from '@headlessui/react'",
        """<><H.TabGroup><H.TabList>{[0, 1, 2, 3].map(n => <H.Tab>Part {n}</H.Tab>)}</H.TabList><H.TabPanels>
        {[0, 1, 2, 3].map(n => <H.TabPanel>{texts[n]}</H.TabPanel>)}</H.TabPanels></H.TabGroup>{[4, 5,
        6, 7].map(n =>
        <H.Disclosure as='div'><H.DisclosureButton>Question {n}</H.DisclosureButton><H.DisclosurePanel>
        {texts[n]}</H.DisclosurePanel></H.Disclosure>)}</>""",
        is_named=False,
    ),
    react(
        "react-tabs",
        [*REACT, "react-tabs@6.1.0"],
        "import {Tabs, TabList, Tab, TabPanel} from 'react-tabs'; import 'react-tabs/style/react-tabs.css'",
        "<Tabs><TabList>{each((_, n) => <Tab>Part {n}</Tab>)}</TabList>{each(text => <TabPanel>"
        "{text}</TabPanel>)}</Tabs>",
        is_named=False,
    ),
    case(
        "gridjs-pages",
        ["gridjs@6.2.0"],
        "",
        """import {Grid} from 'gridjs';
        new Grid({columns: ['Name', 'Pier'], data: rows.map(r => [r.name, r.pier]),
        pagination: true}).render(app)""",
        ROWS,
        is_named=False,
    ),
    case(
        "tabulator-pages",
        ["tabulator-tables@6.3.0"],
        "",
        """import {TabulatorFull as T} from 'tabulator-tables';
        import 'tabulator-tables/dist/css/tabulator.css';
        new T(app, {data: rows, pagination: true, paginationSize: 10,
        columns: ['name', 'pier'].map(c => ({title: c, field: c}))})""",
        ROWS,
        is_named=False,
    ),
    case(
        "element-plus-folds",
        ["vue@3.5.13", "element-plus@2.9.3"],
        "",
        """import {createApp, h} from 'vue'; import {ElTabs, ElTabPane, ElTree} from 'element-plus';
        import 'element-plus/dist/index.css';
        const pane = n => h(ElTabPane, {label: 'Part ' + n, lazy: true}, () => texts[n]);
        const data = [4, 5, 6, 7].map(n => ({label: 'Folder ' + n, children: [{label: texts[n]}]}));
        createApp(() => [h(ElTabs, {modelValue: '0'}, () => [0, 1, 2, 3].map(pane)), h(ElTree, {data})])
        .mount(app)""",
        is_named=False,
    ),
    react(
        "primereact-folds",
        [*REACT, "primereact@10.9.1"],
        """import {TabView, TabPanel} from 'primereact/tabview'; import {Column} from 'primereact/column';
        import {Accordion, AccordionTab} from 'primereact/accordion';
        import {DataTable} from 'primereact/datatable'""",
        """<><TabView>{[0, 1, 2, 3].map(n => <TabPanel header={'Part ' + n}>{texts[n]}</TabPanel>)}</TabView>
        <Accordion>{[4, 5, 6, 7].map(n => <AccordionTab header={'Topic ' + n}>{texts[n]}</AccordionTab>)}
        </Accordion><DataTable value={rows} paginator rows={10}><Column field='name' header='Name'/>
        <Column field='pier' header='Pier'/></DataTable></>""",
        TEXTS + ROWS,
        is_named=False,
    ),
]
CASES = [
    *LOADED,
    *[replace(one, options=["--expand"]) for one in ON_A_CLICK],
    *[replace(one, name=f"{one.name}-plain") for one in ON_A_CLICK],
]
