"""The passes that correct the model's choice, in the order in which they run.

A pass belongs here only if it raises the score (python -m tests.bench.passes), or protects what the
score cannot see, such as code, tables and authors, and has a test that fails without it.
"""

from __future__ import annotations

from typing import Callable, NamedTuple

from .articles import drop_article_inserts
from .asides import drop_asides
from .bylines import drop_header_lines
from .choice import Choice
from .companions import keep_introduced_lists, keep_margin_notes, keep_standfirst
from .details import keep_closing_sections, keep_facts, keep_footnotes
from .duplicates import drop_duplicates
from .gaps import keep_amid_prose, keep_figures, keep_headings, keep_structures_whole
from .panels import keep_panels
from .records import complete_records, keep_authors, keep_every_post
from .screens import keep_screen
from .shops import keep_goods
from .teasers import drop_teaser_runs
from .widgets import keep_widgets


class Pass(NamedTuple):
    apply: Callable[[Choice], None]
    reason: str  # for the blocks that it changes

    @property
    def name(self) -> str:
        return self.apply.__name__


PASSES = (
    # These add what the model passed over.
    Pass(keep_screen, "an app screen or a small page loses only evident chrome"),
    Pass(keep_panels, "it is a panel of a record's fields, or of the filters in force"),
    Pass(keep_amid_prose, "it stands among kept paragraphs"),
    Pass(keep_figures, "it is a formula or a caption amid the content"),
    Pass(keep_structures_whole, "a table, list, quotation, code block or set of tabs stays or goes as one"),
    Pass(keep_every_post, "it is a post of a thread, or its author"),
    Pass(complete_records, "the same part of most other posts or cards is kept"),
    Pass(keep_authors, "it says who wrote a kept post, or opens a kept card"),
    Pass(keep_goods, "it is a product's name or price"),
    Pass(keep_facts, "it is a table or a plain list in the same article as the headline"),
    # Asides go first, since a manual's "See also" may be marked up like one.
    Pass(drop_asides, "it is a closed dialog, a signature, or a box of breadcrumbs or suggestions"),
    Pass(keep_closing_sections, "it is a short last section of a manual"),
    Pass(keep_footnotes, "it is a footnote"),
    Pass(keep_margin_notes, "it is a note beside the text that cites it"),
    Pass(keep_standfirst, "it is the summary under the headline"),
    Pass(keep_introduced_lists, "it is a list that the text announces"),
    # Teasers go first, or their headings would be kept.
    Pass(drop_teaser_runs, "it is one of a run of links to other stories"),
    Pass(keep_headings, "it is the heading of kept content"),
    # These come late, so that no guess brings back what they drop.
    Pass(drop_article_inserts, "it is an advert's label, a teaser, a credit or an appeal in an article"),
    Pass(drop_duplicates, "the same text is kept above"),
    Pass(drop_header_lines, "the reply's header gives the same title, author or date"),
    Pass(keep_widgets, "it was read from an editor, a grid, a chart or the like"),
)
# A page too long to score starts with every block kept, and loses only what it says twice.
UNSCORED_PASSES = tuple(
    each for each in PASSES if each.apply in (drop_duplicates, drop_header_lines, keep_widgets)
)
