"""A page that is too large for the time gives its start, and a line that says how much is lacking."""

import json
import re

import pytest

from tests.support.capture_worlds import capture_scripts, evaluate, open_worlds
from tests.support.devtools import Page
from tests.support.rendering import INTRO, render, serve
from tests.support.site import Reply


def table(rows):
    return f"{INTRO}<table>{''.join(f'<tr><td>crate {n};' + '<td>x' * 4 for n in range(rows))}</table>"


def check_start(html, notes, rows):
    """The rows are whole and in order, and the line's figure is true."""
    numbers = [int(number) for number in re.findall(r"crate (\d+);", html)]
    assert numbers == list(range(len(numbers)))
    assert 500 < len(numbers) < rows
    assert html.count("<td>") == len(numbers) * 5
    bound, percent = re.search(r"Not read: the end of the page, (about|at least) (\d+)%", str(notes)).groups()
    lacking = 100 - 100 * len(numbers) / rows
    assert (
        int(percent) <= lacking + 2 if bound == "at least" else int(percent) == pytest.approx(lacking, abs=2)
    )


def test_a_capture_stops_between_rows_when_its_time_is_up(chain):
    source = """const capture = new Capture();
        JSON.stringify([capture.page(new Cutoff(Date.now())), [...capture.notes]])"""
    with Page.dashboard(chain.browser) as page:
        (world,) = open_worlds(page, serve(chain, "cut short", table(3000)), [capture_scripts(None)])
        html, notes = json.loads(evaluate(page, world, source))
    check_start(html, notes, 3000)
    assert html.endswith("</tr></tbody></table></body></html>")


def test_a_table_that_cannot_be_laid_out_in_time_gives_its_start(chain):
    outcome = render(chain, serve(chain, "endless table", Reply(table(200_000), delay=5)))
    assert not outcome.error
    check_start(outcome.html, outcome.notes, 200_000)


def test_a_large_page_that_then_hangs_gives_its_start(chain):
    page = table(15_000) + "<script>addEventListener('DOMContentLoaded', () => { for (;;); })</script>"
    outcome = render(chain, serve(chain, "large and hung", page))
    assert not outcome.error
    check_start(outcome.html, outcome.notes, 15_000)


@pytest.mark.parametrize("start", ["p hidden", "div"])
def test_blocks_cost_no_more_for_having_many_siblings(chain, start):
    blocks = f"<{start}>crate</{start.split()[0]}>" * 200
    timed = "{ const start = performance.now(); new Capture().page(); performance.now() - start }"
    times = []
    with Page.dashboard(chain.browser) as page:
        for name, group in (("grouped", f"<div>{blocks}</div>"), ("flat", blocks)):
            url = serve(chain, f"{name} {start}", f"{INTRO}<div>{group * 100}</div>")
            (world,) = open_worlds(page, url, [capture_scripts(None)])
            times.append(min(evaluate(page, world, timed) for _ in range(3)))
    assert times[1] < times[0] * 3
