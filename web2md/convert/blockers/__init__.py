"""Tells a page from what stands in its place: an error, a login wall, a bot check or an empty shell.

A ticket or an article may be about any of these, so wording alone is enough only on a page that says
almost nothing else. Most limits here count a page's "own words": those outside the stock phrases of such
pages. The more its fields, markup and address point to a blocker, the higher the limit.

`marks`, `wording` and `addresses` gather the evidence. `login_walls`, `bot_checks`, `error_pages` and
`shells` each recognise one kind, and `checks` turns their answers into an error or a note.
"""

from .checks import USE_THE_BROWSER, check_page, check_status
from .marks import Marks, read_marks, refresh_target

__all__ = ["USE_THE_BROWSER", "Marks", "check_page", "check_status", "read_marks", "refresh_target"]
