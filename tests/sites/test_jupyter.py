import json

import pytest

from tests.support.replay import Replay
from web2md.core.errors import BridgeError

SERVER = "https://hub.test/user/ann"
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
OUTPUTS = [
    {"output_type": "stream", "text": ["10%\r100%\n"]},
    {"output_type": "display_data", "data": {"image/png": PNG, "text/plain": "<Figure>"}},
    {"output_type": "error", "traceback": ["\x1b[31mKeyError\x1b[0m"]},
]
NOTEBOOK = {
    "metadata": {"language_info": {"name": "python"}},
    "cells": [
        {"cell_type": "markdown", "source": ["# Crop\n", "Pears."]},
        {"cell_type": "code", "source": "if a:\n    b", "outputs": OUTPUTS},
    ],
}
WRITTEN = (
    "# Crop\nPears.\n\n```python\nif a:\n    b\n```\n\nOutput:\n\n"
    "```text\n100%\n```\n\n```text\n<Figure>\n```\n\n```text\nKeyError\n```"
)
ITEM = {"name": "a.ipynb", "type": "notebook", "format": "json", "last_modified": "", "content": NOTEBOOK}


@pytest.mark.parametrize("view", ["lab/tree", "lab/workspaces/auto-x/tree", "doc/tree", "notebooks", "tree"])
def test_a_notebook_is_read_with_no_tab(view):
    web = Replay()
    web.page(f"{SERVER}/api/contents/crop/a.ipynb", ITEM)
    document = web.read(f"{SERVER}/{view}/crop/a.ipynb")
    assert (document.markdown, web.tabs) == (WRITTEN, [])
    assert document.notes == ["Not read: the notebook's pictures (1). Pass `pictures`, or open it."]


@pytest.mark.parametrize(("status", "code"), [(403, "login_required"), (404, "http_error")])
def test_jupyterlab_is_not_loaded_when_the_api_refuses(status, code):
    web = Replay()
    web.page(f"{SERVER}/api", {"version": "2.17.0"})
    web.page(f"{SERVER}/api/contents/a.ipynb", {"message": "No"}, status=status)
    with pytest.raises(BridgeError) as caught:
        web.read(f"{SERVER}/lab/tree/a.ipynb")
    assert (caught.value.code, web.tabs) == (code, [])


def test_another_site_with_such_an_address_is_left_alone():
    web = Replay()
    document = web.read(web.page("https://school.test/lab", "<p>The laboratory opens at nine."))
    assert (document.via, document.notes) == ("tab", [])


@pytest.mark.parametrize("media_type", ["text/plain", "application/json", "application/octet-stream"])
def test_a_notebook_is_a_format_anywhere(media_type):
    web = Replay()
    url = web.page("https://files.test/a.ipynb", json.dumps(NOTEBOOK), type=media_type)
    assert web.read(url).markdown == WRITTEN


def test_pictures_are_given_when_asked_for():
    web = Replay()
    url = web.page("https://files.test/a.ipynb", json.dumps(NOTEBOOK), type="text/plain")
    document = web.read(url, pictures=True)
    (picture,) = document.drawn
    assert (picture.label, picture.media_type, document.notes) == ("Output of cell 2", "image/png", [])


def test_a_damaged_notebook_is_an_error():
    web = Replay()
    with pytest.raises(BridgeError, match="damaged"):
        web.read(web.page("https://files.test/a.ipynb", '{"cells": [', type="text/plain"))
