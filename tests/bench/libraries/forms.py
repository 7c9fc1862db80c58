"""One settings screen in each design system: what its switches, choices and fields are set to."""

import re

from .case import Case

REACT = ["react@18.3.1", "react-dom@18.3.1"]
VUE = ["vue@3.5.13"]
ROOT = "<div id=app></div>"
# Each control follows its label, so a state that is lost or wrong breaks the order.
LABELS = ["Backups", "Telemetry", "Audit", "Beta", "Plan", "Region", "Owner", "Quota", "Period"]
CHOICES = {"Plan": ("Solo", "Team"), "Region": ("Lima", "Osaka"), "Period": ("Weekly", "Monthly")}
REPEATED = re.compile(r"\[\[(.*?)]]")
EXPECT = [
    *["Backups", "[x]", "Telemetry", "[ ]", "Audit", "[x]", "Beta", "[ ]"],
    *["Plan", "[x] Team", "Region", "Osaka", "Owner", "Imani", "Quota", "37"],
]


def screen(*controls):
    """What stands in [[ ]] is repeated for each of the row's choices, whose name replaces @."""

    def row(label, control):
        def repeat(match):
            return "".join(match[1].replace("@", name) for name in CHOICES[label])

        return f"<div><div>{label}</div>{REPEATED.sub(repeat, control)}</div>"

    rows = "".join(map(row, LABELS, controls))
    return f"<main><h1>Settings</h1><p>Changes here apply to every project of the workspace.</p>{rows}</main>"


def expected(source):
    return EXPECT + ["Period", "[x] Monthly"] * ("Monthly" in source)


def elements(name, package, imports, *controls):
    body = screen(*controls)
    return Case(name, package.split(), body, imports, expected(body), is_named=False)


def react(name, packages, imports, *controls, wrap="{}"):
    script = f"""import React from 'react'; import {{createRoot}} from 'react-dom/client'; {imports};
    createRoot(document.querySelector('#app')).render({wrap.replace("{}", screen(*controls))})"""
    return Case(name, [*packages.split(), *REACT], ROOT, script, expected(script), is_named=False)


def vue(name, package, imports, *controls):
    script = f"""import {{createApp}} from 'vue/dist/vue.esm-bundler.js'; {imports};
    createApp({{template: `{screen(*controls)}`}}).use(library).mount('#app')"""
    return Case(name, [package, *VUE], ROOT, script, expected(script), is_named=False)


OPTIONS = "<option>Lima</option><option selected>Osaka</option>"
VAADIN = ["checkbox", "radio-group", "combo-box", "text-field", "number-field"]
UI5 = "Switch CheckBox RadioButton Select Option Input Slider SegmentedButton SegmentedButtonItem"
IONIC = "toggle checkbox radio radio-group select select-option input range segment segment-button"

SCREENS = [
    elements(
        "shoelace-form",
        "@shoelace-style/shoelace@2.20.1",
        "import '@shoelace-style/shoelace'; import '@shoelace-style/shoelace/dist/themes/light.css'",
        "<sl-switch checked></sl-switch>",
        "<sl-switch></sl-switch>",
        "<sl-checkbox checked></sl-checkbox>",
        "<sl-checkbox></sl-checkbox>",
        "<sl-radio-group value=Team>[[<sl-radio value=@>@</sl-radio>]]</sl-radio-group>",
        "<sl-select value=Osaka>[[<sl-option value=@>@</sl-option>]]</sl-select>",
        "<sl-input value=Imani></sl-input>",
        "<sl-range value=37></sl-range>",
        "<sl-radio-group value=Monthly>[[<sl-radio-button value=@>@</sl-radio-button>]]</sl-radio-group>",
    ),
    elements(
        "material-web-form",
        "@material/web@2.2.0",
        "import '@material/web/all.js'",
        "<md-switch selected></md-switch>",
        "<md-switch></md-switch>",
        "<md-checkbox checked></md-checkbox>",
        "<md-checkbox></md-checkbox>",
        "<label><md-radio name=p></md-radio>Solo</label><label><md-radio name=p checked>"
        "</md-radio>Team</label>",
        "<md-outlined-select><md-select-option value=l><div slot=headline>Lima</div></md-select-option>"
        "<md-select-option value=o selected><div slot=headline>Osaka</div></md-select-option>"
        "</md-outlined-select>",
        "<md-outlined-text-field value=Imani></md-outlined-text-field>",
        "<md-slider value=37></md-slider>",
        "<md-chip-set><md-filter-chip label=Weekly></md-filter-chip>"
        "<md-filter-chip label=Monthly selected></md-filter-chip></md-chip-set>",
    ),
    elements(
        "vaadin-form",
        " ".join(f"@vaadin/{name}@24.6.2" for name in VAADIN),
        "".join(f"import '@vaadin/{name}';" for name in VAADIN),
        *["<vaadin-checkbox checked></vaadin-checkbox>", "<vaadin-checkbox></vaadin-checkbox>"] * 2,
        "<vaadin-radio-group value=Team>[[<vaadin-radio-button value=@ label=@></vaadin-radio-button>]]"
        "</vaadin-radio-group>",
        """<vaadin-combo-box items='["Lima", "Osaka"]' value=Osaka></vaadin-combo-box>""",
        "<vaadin-text-field value=Imani></vaadin-text-field>",
        "<vaadin-number-field value=37></vaadin-number-field>",
    ),
    elements(
        "ui5-form",
        "@ui5/webcomponents@2.6.2",
        "".join(f"import '@ui5/webcomponents/dist/{name}.js';" for name in UI5.split()),
        "<ui5-switch checked></ui5-switch>",
        "<ui5-switch></ui5-switch>",
        "<ui5-checkbox checked></ui5-checkbox>",
        "<ui5-checkbox></ui5-checkbox>",
        "<ui5-radio-button text=Solo></ui5-radio-button><ui5-radio-button text=Team checked>"
        "</ui5-radio-button>",
        "<ui5-select><ui5-option>Lima</ui5-option><ui5-option selected>Osaka</ui5-option></ui5-select>",
        "<ui5-input value=Imani></ui5-input>",
        "<ui5-slider value=37></ui5-slider>",
        "<ui5-segmented-button><ui5-segmented-button-item>Weekly</ui5-segmented-button-item>"
        "<ui5-segmented-button-item selected>Monthly</ui5-segmented-button-item></ui5-segmented-button>",
    ),
    elements(
        "fluent-form",
        "@fluentui/web-components@2.6.1",
        "import {provideFluentDesignSystem as system, allComponents} from '@fluentui/web-components';"
        "system().register(allComponents)",
        "<fluent-switch checked></fluent-switch>",
        "<fluent-switch></fluent-switch>",
        "<fluent-checkbox checked></fluent-checkbox>",
        "<fluent-checkbox></fluent-checkbox>",
        "<fluent-radio-group value=Team>[[<fluent-radio value=@>@</fluent-radio>]]</fluent-radio-group>",
        f"<fluent-select>{OPTIONS.replace('option', 'fluent-option')}</fluent-select>",
        "<fluent-text-field value=Imani></fluent-text-field>",
        "<fluent-slider max=100 value=37></fluent-slider>",
    ),
    elements(
        "ionic-form",
        "@ionic/core@8.4.2",
        "import {initialize} from '@ionic/core/components'; initialize();"
        + "".join(
            f"import {{defineCustomElement as d{n}}} from '@ionic/core/components/ion-{name}.js'; d{n}();"
            for n, name in enumerate(IONIC.split())
        ),
        "<ion-toggle checked></ion-toggle>",
        "<ion-toggle></ion-toggle>",
        "<ion-checkbox checked></ion-checkbox>",
        "<ion-checkbox></ion-checkbox>",
        "<ion-radio-group value=Team>[[<ion-radio value=@>@</ion-radio>]]</ion-radio-group>",
        "<ion-select value=Osaka>[[<ion-select-option value=@>@</ion-select-option>]]</ion-select>",
        "<ion-input value=Imani></ion-input>",
        "<ion-range value=37></ion-range>",
        "<ion-segment value=Monthly>[[<ion-segment-button value=@>@</ion-segment-button>]]</ion-segment>",
    ),
    elements(
        "bootstrap-form",
        "bootstrap@5.3.3 jquery@3.7.1 select2@4.1.0-rc.0",
        "import 'bootstrap/dist/css/bootstrap.css'; import 'select2/dist/css/select2.css';"
        "import $ from 'jquery'; import select2 from 'select2'; select2(window, $); $('select').select2()",
        "<div class='form-check form-switch'>"
        "<input class=form-check-input type=checkbox role=switch checked></div>",
        "<div class='form-check form-switch'>"
        "<input class=form-check-input type=checkbox id=telemetry-toggle></div>",
        "<input class=form-check-input type=checkbox name=audit_tabs checked>",
        "<input class=form-check-input type=checkbox>",
        "<label><input type=radio name=p>Solo</label><label><input type=radio name=p checked>Team</label>",
        f"<select>{OPTIONS}</select>",
        "<input class=form-control value=Imani>",
        "<input class=form-range type=range value=37>",
        "<div class=btn-group><input type=radio class=btn-check name=r id=w>"
        "<label class=btn for=w>Weekly</label>"
        "<input type=radio class=btn-check name=r id=m checked><label class=btn for=m>Monthly</label></div>",
    ),
    react(
        "mui-form",
        "@mui/material@6.4.0 @emotion/react@11.14.0 @emotion/styled@11.14.0",
        "import * as M from '@mui/material'",
        "<M.Switch checked/>",
        "<M.Switch/>",
        "<M.Checkbox checked/>",
        "<M.Checkbox/>",
        "<M.RadioGroup value='Team'>[[<M.FormControlLabel value='@' label='@' "
        "control={<M.Radio/>}/>]]</M.RadioGroup>",
        "<M.Select value='o'><M.MenuItem value='l'>Lima</M.MenuItem>"
        "<M.MenuItem value='o'>Osaka</M.MenuItem></M.Select>",
        "<M.TextField value='Imani'/>",
        "<M.Slider value={37}/>",
        "<M.ToggleButtonGroup exclusive value='Monthly'>[[<M.ToggleButton "
        "value='@'>@</M.ToggleButton>]]</M.ToggleButtonGroup>",
    ),
    react(
        "antd-form",
        "antd@5.23.0",
        "import * as A from 'antd'",
        "<A.Switch checked/>",
        "<A.Switch/>",
        "<A.Checkbox checked/>",
        "<A.Checkbox/>",
        "<A.Radio.Group value='Team' options={['Solo', 'Team']}/>",
        "<A.Select value='o' options={[{value: 'l', label: 'Lima'}, {value: 'o', label: 'Osaka'}]}/>",
        "<A.Input value='Imani'/>",
        "<A.Slider value={37}/>",
        "<A.Segmented value='Monthly' options={['Weekly', 'Monthly']}/>",
    ),
    react(
        "mantine-form",
        "@mantine/core@7.16.0 @mantine/hooks@7.16.0",
        "import * as M from '@mantine/core'; import '@mantine/core/styles.css'",
        "<M.Switch checked/>",
        "<M.Switch/>",
        "<M.Checkbox checked/>",
        "<M.Checkbox/>",
        "<M.Radio.Group value='Team'>[[<M.Radio value='@' label='@'/>]]</M.Radio.Group>",
        "<M.Select value='Osaka' data={['Lima', 'Osaka']}/>",
        "<M.TextInput value='Imani'/>",
        "<M.Slider value={37}/>",
        "<M.SegmentedControl value='Monthly' data={['Weekly', 'Monthly']}/>",
        wrap="<M.MantineProvider>{}</M.MantineProvider>",
    ),
    react(
        "blueprint-form",
        "@blueprintjs/core@5.16.4 react-select@5.9.0",
        "import * as B from '@blueprintjs/core'; import '@blueprintjs/core/lib/css/blueprint.css'; import "
        "Select from 'react-select'",
        "<B.Switch checked/>",
        "<B.Switch/>",
        "<B.Checkbox checked/>",
        "<B.Checkbox/>",
        "<B.RadioGroup selectedValue='Team' options={[{value: 'Solo'}, {value: 'Team'}]}/>",
        "<Select value={{label: 'Osaka'}}/>",
        "<B.InputGroup value='Imani'/>",
        "<B.Slider max={100} labelStepSize={100} value={37}/>",
        "<B.SegmentedControl value='Monthly' options={[{value: 'Weekly', label: 'Weekly'}, {value: "
        "'Monthly', label: 'Monthly'}]}/>",
    ),
    react(
        "cloudscape-form",
        "@cloudscape-design/components@3.0.1383",
        "import * as C from '@cloudscape-design/components'",
        "<C.Toggle checked/>",
        "<C.Toggle/>",
        "<C.Checkbox checked/>",
        "<C.Checkbox/>",
        "<C.RadioGroup value='Team' items={['Solo', 'Team'].map(label => ({label, value: label}))}/>",
        "<C.Select selectedOption={{label: 'Osaka'}}/>",
        "<C.Input value='Imani'/>",
        "<C.Slider min={0} max={100} value={37}/>",
        "<C.SegmentedControl selectedId='Monthly' options={['Weekly', 'Monthly'].map(id => ({id, text: "
        "id}))}/>",
    ),
    react(
        "carbon-form",
        "@carbon/react@1.73.0",
        "import * as C from '@carbon/react'; import '@carbon/styles/css/styles.css'",
        "<C.Toggle id='a' toggled labelA='' labelB=''/>",
        "<C.Toggle id='b' labelA='' labelB=''/>",
        "<C.Checkbox id='c' labelText='' checked/>",
        "<C.Checkbox id='d' labelText=''/>",
        "<C.RadioButtonGroup name='p' valueSelected='Team'>[[<C.RadioButton value='@' "
        "labelText='@'/>]]</C.RadioButtonGroup>",
        "<C.Dropdown id='e' label='' items={['Lima', 'Osaka']} selectedItem='Osaka'/>",
        "<C.TextInput id='f' labelText='' value='Imani'/>",
        "<C.Slider min={0} max={100} value={37}/>",
        "<C.ContentSwitcher selectedIndex={1}>[[<C.Switch text='@'/>]]</C.ContentSwitcher>",
    ),
    react(
        "radix-form",
        "@radix-ui/themes@3.1.6",
        "import * as R from '@radix-ui/themes'; import '@radix-ui/themes/styles.css'",
        "<form><R.Switch checked/></form>",
        "<form><R.Switch/></form>",
        "<form><R.Checkbox checked/></form>",
        "<R.Checkbox/>",
        "<R.RadioGroup.Root value='Team'>[[<R.RadioGroup.Item "
        "value='@'>@</R.RadioGroup.Item>]]</R.RadioGroup.Root>",
        "<form><R.Select.Root value='Osaka'><R.Select.Trigger/>"
        "<R.Select.Content>[[<R.Select.Item value='@'>@</R.Select.Item>]]</R.Select.Content>"
        "</R.Select.Root></form>",
        "<R.TextField.Root value='Imani'/>",
        "<R.Slider value={[37]}/>",
        "<R.SegmentedControl.Root value='Monthly'>[[<R.SegmentedControl.Item "
        "value='@'>@</R.SegmentedControl.Item>]]</R.SegmentedControl.Root>",
        wrap="<R.Theme>{}</R.Theme>",
    ),
    vue(
        "element-plus-form",
        "element-plus@2.9.3",
        "import library from 'element-plus'; import 'element-plus/dist/index.css'",
        "<el-switch :model-value='true'/>",
        "<el-switch/>",
        "<el-checkbox :model-value='true'/>",
        "<el-checkbox/>",
        "<el-radio-group model-value=Team>[[<el-radio value=@>@</el-radio>]]</el-radio-group>",
        "<el-select model-value=Osaka>[[<el-option value=@ label=@ />]]</el-select>",
        "<el-input model-value=Imani />",
        "<el-slider :model-value=37 />",
        """<el-segmented model-value=Monthly :options="['Weekly', 'Monthly']"/>""",
    ),
    vue(
        "vuetify-form",
        "vuetify@3.7.6",
        "import {createVuetify} from 'vuetify'; import * as components from 'vuetify/components';"
        "import 'vuetify/styles'; const library = createVuetify({components})",
        "<v-switch :model-value='true'/>",
        "<v-switch/>",
        "<v-checkbox :model-value='true'/>",
        "<v-checkbox/>",
        "<v-radio-group model-value=Team>[[<v-radio value=@ label=@ />]]</v-radio-group>",
        """<v-select model-value=Osaka :items="['Lima', 'Osaka']"/>""",
        "<v-text-field model-value=Imani />",
        "<v-slider :model-value=37 />",
        "<v-btn-toggle model-value=Monthly>[[<v-btn value=@>@</v-btn>]]</v-btn-toggle>",
    ),
    vue(
        "quasar-form",
        "quasar@2.17.7",
        "import * as Q from 'quasar/dist/quasar.client.js'; import 'quasar/dist/quasar.css';"
        "const library = app => app.use(Q.Quasar, {components: Q})",
        "<q-toggle :model-value='true'/>",
        "<q-toggle :model-value='false'/>",
        "<q-checkbox :model-value='true'/>",
        "<q-checkbox :model-value='false'/>",
        "[[<q-radio model-value=Team val=@ label=@ />]]",
        """<q-select model-value=Osaka :options="['Lima', 'Osaka']"/>""",
        "<q-input model-value=Imani />",
        "<q-slider :model-value=37 />",
        """<q-btn-toggle model-value=Monthly :options="['Weekly', 'Monthly'].map(label => ({label, """
        """value: label}))"/>""",
    ),
    vue(
        "naive-form",
        "naive-ui@2.41.0",
        "import library from 'naive-ui'",
        "<n-switch :value='true'/>",
        "<n-switch/>",
        "<n-checkbox checked/>",
        "<n-checkbox/>",
        "<n-radio-group value=Team>[[<n-radio value=@>@</n-radio>]]</n-radio-group>",
        "<n-select value=Osaka />",
        "<n-input value=Imani />",
        "<n-slider :value=37 />",
        "<n-radio-group value=Monthly>[[<n-radio-button value=@>@</n-radio-button>]]</n-radio-group>",
    ),
]

ROWS = """const rows = ['Acme', 'Borg', 'Corvo', 'Acme Two']
  .map((name, id) => ({id, name, paid: id == 3, due: 100 + id}));"""
SHELL = """<header><nav><a href=/a>Home</a> <a href=/b>Billing</a></nav></header>
<main><h1>Invoices</h1><div id=app style=height:400px></div></main>"""
MOUNT = "import React from 'react'; import {createRoot} from 'react-dom/client';"


def table(name, packages, script, *expect):
    return Case(name, packages, SHELL, ROWS + script, list(expect), is_named=False)


# What a table's filters are set to, and the cells that are only a box or stars.
TABLES = [
    table(
        "ag-grid-filtered",
        ["ag-grid-community@32.3.9"],
        """import {createGrid} from 'ag-grid-community';
        import 'ag-grid-community/styles/ag-grid.css'; import 'ag-grid-community/styles/ag-theme-quartz.css';
        app.className = 'ag-theme-quartz';
        for (let due = 104; due < 200; due++) rows.push({name: `Acme ${due}`, paid: false, due});
        createGrid(app, {rowData: rows, defaultColDef: {filter: true, floatingFilter: true},
          columnDefs: ['name', 'paid', 'due'].map(field => ({field})),
          initialState: {filter: {filterModel: {name:
            {filterType: 'text', type: 'contains', filter: 'cme'}}}}})""",
        *["cme |", "| Acme | [ ] | 100 |", "| Acme Two | [x] | 103 |", "| Acme 199 | [ ] | 199 |"],
    ),
    table(
        "tabulator-filtered",
        ["tabulator-tables@6.3.1"],
        """import {TabulatorFull} from 'tabulator-tables'; import 'tabulator-tables/dist/css/tabulator.css';
        new TabulatorFull(app, {data: rows, initialHeaderFilter: [{field: 'name', value: 'cme'}], columns: [
          {title: 'Name', field: 'name', headerFilter: true},
          {title: 'Paid', field: 'paid', formatter: 'tickCross'},
          {title: 'Due', field: 'due'}]})""",
        *[">cme", "| Acme | [ ] | 100 |", "| Acme Two | [x] | 103 |"],
    ),
    table(
        "mui-selected",
        [*REACT, "@mui/x-data-grid@7", "@mui/material@6", "@emotion/react@11", "@emotion/styled@11"],
        MOUNT
        + """import {DataGrid} from '@mui/x-data-grid'; import {Rating} from '@mui/material';
        createRoot(app).render(<DataGrid rows={rows} checkboxSelection rowSelectionModel={[1]} columns={[
          {field: 'name'}, {field: 'paid', type: 'boolean'},
          {field: 'id', width: 150,
            renderCell: ({value}) => <Rating value={value + 1} readOnly={value > 1}/>}]}/>)""",
        *["| [ ] | Acme |", "| [x] | Borg |", "2 stars", "Corvo", "3 Stars"],
    ),
    table(
        "antd-selected",
        [*REACT, "antd@5.23.0"],
        MOUNT
        + """import * as A from 'antd';
        createRoot(app).render(<>
          <A.Steps current={1} items={['Draft', 'Review', 'Sent'].map(title => ({title}))}/>
          <A.Select mode='multiple' value={['Lima', 'Osaka']} style={{width: 300}}/>
          <A.Table rowKey='id' dataSource={rows} rowSelection={{selectedRowKeys: [1]}} columns={[
          {title: 'Name', dataIndex: 'name'},
          {title: 'Stars', dataIndex: 'id', render: id => <A.Rate value={id + 1}/>}]}/></>)""",
        *["Lima", "Osaka", "| [ ] | Acme |", "[x]", "[ ]", "| [x] | Borg |"],
    ),
]
CASES = SCREENS + TABLES
