"""Streamlit: metrics, tabs and an expander; a long data frame; a chart."""

from tests.bench.applications.server import View, python_with

_APP = """
import pandas as pd
import streamlit as st

st.title("Harvest")
view = st.query_params.get("view")
if view == "table":
    st.dataframe(pd.DataFrame({"crate": [f"crate-{n:03}" for n in range(200)], "kilos": range(500, 700)}))
elif view == "chart":
    st.bar_chart(pd.DataFrame({"fruit": ["apple", "pear", "plum"], "kilos": [317, 241, 163]}), x="fruit")
else:
    st.metric("Kilos picked", "7,412", "-3%")
    st.selectbox("Season", ["2025", "2026"], index=1)
    north, south = st.tabs(["North", "South"])
    north.write("The north field is picked.")
    south.write("The south field ripens late.")
    st.expander("Method").code("for crate in crates:\\n    weigh(crate)")
    st.table(pd.DataFrame({"fruit": ["apple", "pear"], "grade": ["first", "second"]}))
"""


def start(server):
    server.write("app.py", _APP)
    server.start(
        *[python_with("streamlit==1.69.0"), "-m", "streamlit", "run", "app.py", "--server.headless=true"],
        *["--server.address=127.0.0.1", f"--server.port={server.port}", "--browser.gatherUsageStats=false"],
        "--browser.serverAddress=streamlit.test",
    )
    panels = ["north field is picked", "south field ripens late", "    weigh(crate)"]
    summary = ["Kilos picked", "7,412", "Season", "2026", *panels, "| pear | second |"]
    return [
        View("summary", "/", summary),
        View("expanded", "/", summary, options=["--expand"]),
        View("table", "/?view=table", [f"crate-{n:03} | {500 + n}" for n in range(200)]),
        View("chart", "/?view=chart", ["apple", "317", "pear", "241", "plum", "163"]),
    ]
