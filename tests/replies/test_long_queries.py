"""What a query on a long page is spared."""

from web2md.core.document import Document
from web2md.replies.passages import Matches


def test_the_words_left_out_follow_from_the_count_that_the_page_has():
    document = Document(
        "# Orchard notes\n\nPears ripen late.\n\n## Plums\n\nThey are early.", "Orchard notes"
    )
    assert "; 4 words left out" in Matches(document, "pears").part(1, 5000)
    document.length = 1000 + document.length[0], 5  # as the history gives it
    assert "; 1004 words left out" in Matches(document, "pears").part(1, 5000)
