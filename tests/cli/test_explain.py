"""`convert --explain`."""

import pytest

from tests.support.sample_pages import MENU, prose
from web2md.service.bounds import LIGHT_FILE_BYTES

PAGE = f"{MENU}<h1>Pears</h1>{prose(0, 3)}"


@pytest.mark.parametrize("padding", [0, LIGHT_FILE_BYTES], ids=["light", "in a worker"])
def test_the_explanation_goes_to_stderr_and_changes_no_output(cli, padding, tmp_path):
    (other := tmp_path / "other.txt").write_text("A lone file gets no worker.")
    page = (PAGE + " " * padding).encode()
    plain, explained = (
        cli("convert", "-", str(other), "--json", *more, stdin=page) for more in ([], ["--explain"])
    )
    assert (explained.returncode, explained.stdout, plain.stderr) == (0, plain.stdout, "")
    rows = [line.split() for line in explained.stderr.splitlines()]
    assert ["dropped", "-", "markup", "nav", "Shop", "menu", "About", "us"] in rows
    assert [row[0] for row in rows if row[-1:] == ["Pears"]] == ["kept"]


def test_a_url_is_explained(cli, site):
    done = cli("convert", "--direct", "--explain", site.page(site.local("/a"), PAGE))
    assert "Shop menu" in done.stderr
    assert "Shop menu" not in done.stdout


def test_a_whole_page_has_nothing_to_explain(cli):
    done = cli("convert", "-", "--full", "--explain", stdin=PAGE.encode())
    assert done.stderr.startswith("Nothing to explain")
