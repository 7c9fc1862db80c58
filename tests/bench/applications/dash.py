"""Dash: a Plotly chart, and a table in pages, plain and with `expand`."""

from tests.bench.applications.server import View, python_with

_APP = """
import sys
from dash import Dash, dash_table, dcc, html

bars = {"type": "bar", "name": "Kilos", "x": ["apple", "pear", "plum"], "y": [317, 241, 163]}
rows = [{"crate": f"crate-{n:03}", "kilos": 500 + n} for n in range(45)]
contents = {"chart": dcc.Graph(figure={"data": [bars]}), "table": dash_table.DataTable(rows, page_size=10)}
app = Dash("harvest", routes_pathname_prefix="/", title="Harvest")
app.layout = html.Div([html.H1("Harvest"), html.P("What each field gave this season."), *contents.values()])
app.run(host="127.0.0.1", port=sys.argv[1], dev_tools_disable_version_check=True)
"""


def start(server):
    server.write("app.py", _APP)
    server.start(python_with("dash==4.5.2"), "app.py", str(server.port))
    chart = ["apple", "317", "pear", "241", "plum", "163"]
    rows = [f"crate-{n:03} | {500 + n}" for n in range(45)]
    return [View("plain", "/", chart + rows), View("expanded", "/", chart + rows, options=["--expand"])]
