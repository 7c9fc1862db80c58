"""Charts, which must come back as a table of their data."""

import json

from tests.bench.libraries.case import Case

YEAR = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
MONTHS = [f"{month} {year}" for year in ("FY24", "FY25") for month in YEAR.split()]
ROWS = [{"month": month, "revenue": 117 + 31 * n, "cost": 903 - 17 * n} for n, month in enumerate(MONTHS)]
DATA = f"""const rows = {json.dumps(ROWS)}, root = document.getElementById("chart");
const column = (key) => rows.map((row) => row[key]), keys = ["revenue", "cost"];
const long = keys.flatMap((kind) => rows.map((row) => ({{month: row.month, kind, amount: row[kind]}})));"""
BODY = """<main><h1>Finance</h1><p>Revenue and cost for the last two years, as booked at each month's end.</p>
<div id=chart style="width:900px;height:400px"></div><p>Figures are in thousands.</p></main>"""
WIDE = [f"| {row['month']} | {row['revenue']} | {row['cost']} |" for row in ROWS]
LONG = [text for key in ("revenue", "cost") for row in ROWS for text in (row["month"], str(row[key]))]
REACT = ["react@18.3.1", "react-dom@18.3.1"]
RENDER = 'import React from "react"; import {createRoot} from "react-dom/client";'


def chart(name, packages, script, expect=WIDE, is_named=False):
    return Case(name, packages, BODY, DATA + script, expect, is_named=is_named)


CASES = [
    chart(
        "vega-canvas-line",
        ["vega@5.30.0", "vega-lite@5.23.0", "vega-embed@6.29.0"],
        """import embed from "vega-embed";
        embed(root, {data: {values: long}, mark: "line", encoding: {x: {field: "month", sort: null},
          y: {field: "amount", type: "quantitative"}, color: {field: "kind"}}}, {renderer: "canvas"});""",
        LONG,
        is_named=True,
    ),
    chart(
        "chartjs",
        ["chart.js@4.4.7"],
        """import Chart from "chart.js/auto";
        new Chart(root.appendChild(document.createElement("canvas")), {type: "bar",
          data: {labels: column("month"), datasets: keys.map((label) => ({label,
            data: column(label)}))}});""",
        is_named=True,
    ),
    *(
        chart(
            f"echarts-{renderer}",
            ["echarts@5.6.0"],
            f"""import * as echarts from "echarts";
            echarts.init(root, null, {{renderer: "{renderer}"}}).setOption({{
              xAxis: {{data: column("month")}}, yAxis: {{}},
              series: keys.map((name) => ({{name, type: "line", data: column(name)}}))}});""",
            is_named=True,
        )
        for renderer in ("canvas", "svg")
    ),
    chart(
        "vega-lite",
        ["vega@5.30.0", "vega-lite@5.23.0", "vega-embed@6.29.0"],
        """import embed from "vega-embed";
        embed(root, {data: {values: long}, mark: "bar", encoding: {x: {field: "month", sort: null},
          y: {field: "amount", type: "quantitative"}, color: {field: "kind"}}}, {renderer: "svg"});""",
        LONG,
        is_named=True,
    ),
    chart(
        "highcharts",
        ["highcharts@11.4.8"],
        """import Highcharts from "highcharts"; import access from "highcharts/modules/accessibility";
        access(Highcharts);
        Highcharts.chart(root, {chart: {type: "column"}, xAxis: {categories: column("month")},
          series: keys.map((name) => ({name, data: column(name)}))});""",
        is_named=True,
    ),
    chart(
        "plotly",
        ["plotly.js-basic-dist-min@2.35.3"],
        """import Plotly from "plotly.js-basic-dist-min";
        Plotly.newPlot(root, keys.map((name) => ({name, x: column("month"), y: column(name)})));""",
        is_named=True,
    ),
    chart(
        "recharts",
        ["recharts@2.15.0", *REACT],
        f"""{RENDER} import {{LineChart, Line, XAxis, YAxis, Legend}} from "recharts";
        createRoot(root).render(<LineChart width={{900}} height={{400}} data={{rows}}>
          <XAxis dataKey="month"/><YAxis/><Legend/><Line dataKey="revenue"/><Line dataKey="cost"/>
            </LineChart>);""",
    ),
    chart(
        "apexcharts",
        ["apexcharts@4.3.0"],
        """import ApexCharts from "apexcharts";
        new ApexCharts(root, {chart: {type: "line", height: 380}, xaxis: {categories: column("month")},
          series: keys.map((name) => ({name, data: column(name)}))}).render();""",
        is_named=True,
    ),
    chart(
        "d3",
        ["d3@7.9.0"],
        """import * as d3 from "d3";
        const svg = d3.select(root).append("svg").attr("width", 900).attr("height", 400);
        const x = d3.scaleBand(column("month"), [40, 900]), y = d3.scaleLinear([0, 1000], [370, 10]);
        svg.append("g").attr("transform", "translate(0,370)").call(d3.axisBottom(x));
        svg.append("g").attr("transform", "translate(40,0)").call(d3.axisLeft(y));
        for (const key of keys) svg.append("g").selectAll("circle").data(rows).join("circle").attr("r", 4)
          .attr("cx", (row) => x(row.month)).attr("cy", (row) => y(row[key]));""",
    ),
    chart(
        "observable-plot",
        ["@observablehq/plot@0.6.16"],
        """import * as Plot from "@observablehq/plot";
        root.append(Plot.barY(long, {x: "month", y: "amount",
            fill: "kind"}).plot({x: {domain: column("month")}, width: 1400}));""",
    ),
    chart(
        "uplot",
        ["uplot@1.6.31"],
        """import uPlot from "uplot"; import "uplot/dist/uPlot.min.css";
        new uPlot({width: 900, height: 340, scales: {x: {time: false}},
          series: [{}, ...keys.map((label) => ({label, stroke: "red"}))]},
          [rows.map((row, n) => n), ...keys.map(column)], root);""",
        [f"| {row['revenue']} | {row['cost']} |" for row in ROWS],
        is_named=True,
    ),
    chart(
        "chartist",
        ["chartist@1.3.0"],
        """import {BarChart} from "chartist"; import "chartist/dist/index.css";
        new BarChart(root, {labels: column("month"), series: keys.map((name) => ({name,
            data: column(name)}))});""",
    ),
    chart(
        "billboard",
        ["billboard.js@3.14.2"],
        """import bb, {bar} from "billboard.js"; import "billboard.js/dist/billboard.css";
        bb.generate({bindto: root, data: {json: rows, keys: {x: "month", value: keys}, type: bar()},
          axis: {x: {type: "category", tick: {multiline: false}}}});""",
        LONG,
    ),
    chart(
        "nivo",
        ["@nivo/core@0.88.0", "@nivo/bar@0.88.0", *REACT],
        f"""{RENDER} import {{ResponsiveBar}} from "@nivo/bar";
        createRoot(root).render(<ResponsiveBar data={{rows}} keys={{keys}} indexBy="month"
          margin={{{{left: 50, bottom: 50}}}}/>);""",
    ),
    chart(
        "victory",
        ["victory@37.3.5", *REACT],
        f"""{RENDER} import {{VictoryChart, VictoryLine}} from "victory";
        createRoot(root).render(<VictoryChart>
          {{keys.map((key) =>
            <VictoryLine key={{key}} data={{rows}} x="month" y={{key}}/>)}}</VictoryChart>);""",
    ),
    chart(
        "mui-charts",
        ["@mui/x-charts@7.23.2", "@mui/material@6.3.0", "@emotion/react@11", "@emotion/styled@11", *REACT],
        f"""{RENDER} import {{BarChart}} from "@mui/x-charts/BarChart";
        createRoot(root).render(<BarChart xAxis={{[{{scaleType: "band", data: column("month")}}]}}
          series={{keys.map((label) => ({{label, data: column(label)}}))}}/>);""",
        LONG,
    ),
    chart(
        "frappe-charts",
        ["frappe-charts@1.6.2"],
        """import {Chart} from "frappe-charts/dist/frappe-charts.min.esm";
        new Chart(root, {type: "bar", height: 380,
          data: {labels: column("month"), datasets: keys.map((name) => ({name, values: column(name)}))}});""",
    ),
    chart(
        "c3",
        ["c3@0.7.20"],
        """import c3 from "c3"; import "c3/c3.css";
        c3.generate({bindto: root, data: {json: rows, keys: {x: "month", value: keys}},
          axis: {x: {type: "category"}}});""",
        LONG,
    ),
    chart(
        "chartjs-2",
        ["chart.js@2.9.4"],
        """import Chart from "chart.js";
        new Chart(root.appendChild(document.createElement("canvas")), {type: "line",
          data: {labels: column("month"), datasets: keys.map((label) => ({label,
            data: column(label)}))}});""",
        is_named=True,
    ),
    chart(
        "dygraphs",
        ["dygraphs@2.2.1"],
        """import Dygraph from "dygraphs"; import "dygraphs/dist/dygraph.css";
        new Dygraph(root, rows.map((row, n) => [n, row.revenue, row.cost]), {labels: ["month", ...keys]});""",
        [f"| {row['revenue']} | {row['cost']} |" for row in ROWS],
    ),
    Case(
        "leaflet",
        ["leaflet@1.9.4"],
        BODY,
        """import L from "leaflet"; import "leaflet/dist/leaflet.css";
        const map = L.map("chart").setView([51.5, 0], 9); L.tileLayer("/tile/{z}/{x}/{y}.png").addTo(map);
        L.marker([51.5, 0], {title: "London office"}).addTo(map);""",
        ["London office", "51.5"],
        is_named=False,
    ),
]
