"""JupyterLab behind a token: a long notebook, a script and a folder."""

import json

from tests.bench.applications.server import PASSWORD, View, python_with

SCRIPT = "".join(f"def weigh_{n}(crate):\n    return crate.kilos - {n}\n" for n in range(400))
_TABLE = "<table><thead><tr><th>fruit<th>kilos<tbody><tr><td>pear<td>41</table>"


def _cells():
    for n in range(60):
        yield {"cell_type": "markdown", "source": f"## Row {n}\n\nThe trees of row {n}."}
        printed = {"output_type": "stream", "name": "stdout", "text": f"{n} crates\n"}
        yield {
            "cell_type": "code",
            "source": f"if rows:\n    count({n})",
            "execution_count": n,
            "outputs": [printed],
        }
    table = {"output_type": "display_data", "metadata": {}, "data": {"text/html": _TABLE, "text/plain": "x"}}
    error = {
        "output_type": "error",
        "ename": "KeyError",
        "evalue": "'plum'",
        "traceback": ["\x1b[31mKeyError\x1b[0m: 'plum'"],
    }
    yield {"cell_type": "code", "source": "show()", "execution_count": 61, "outputs": [table, error]}


def start(server):
    python = python_with("jupyterlab==4.7.0")
    cells = [{"metadata": {}, **cell} for cell in _cells()]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"language_info": {"name": "python"}},
        "cells": cells,
    }
    server.write("work/crop/harvest 2026.ipynb", json.dumps(notebook))
    server.write("work/crop/weigh.py", SCRIPT)
    server.start(
        *[
            python,
            "-m",
            "jupyterlab",
            "--no-browser",
            "--ip=127.0.0.1",
            f"--port={server.port}",
            "--ServerApp.root_dir=work",
        ],
        *[f"--IdentityProvider.token={PASSWORD}", "--ServerApp.base_url=/user/ann/"],
        *[
            "--ServerApp.local_hostnames=jupyter.test",
            "--IdentityProvider.cookie_name=session",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
        ],
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    )
    server.submit("/user/ann/login", password=PASSWORD)
    rows = [text for n in range(60) for text in (f"## Row {n}", f"    count({n})", f"{n} crates")]
    tree = "/user/ann/lab/tree/crop"
    return [
        View("notebook", f"{tree}/harvest%202026.ipynb", [*rows, "| pear | 41 |", "KeyError: 'plum'"]),
        View("script", f"{tree}/weigh.py", [SCRIPT]),
        View("folder", tree, ["harvest 2026.ipynb", "weigh.py"]),
    ]
