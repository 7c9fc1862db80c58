"""A file that cannot be read whole says so."""

from tests.support.texts import converted, word

ARCHIVE = (
    b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n'
    b"--B\nContent-Type: text/html\n\n<p>Prune in winter.</p><p>Pick in autumn.</p>\n"
)


def test_a_web_archive_that_is_cut_short_says_so():
    assert not converted(ARCHIVE + b"--B--\n", "a.mhtml").notes
    assert "cut short" in converted(ARCHIVE[:-15], "a.mhtml").notes[0]


def test_a_web_archive_counts_its_attachments():
    attached = b"--B\nContent-Type: application/pdf\nContent-Disposition: attachment\n\n%PDF\n--B--\n"
    assert "attached files (1)" in converted(ARCHIVE + attached, "a.mhtml").notes[0]


def test_a_small_file_of_millions_of_elements_is_refused_before_it_is_parsed():
    assert "over 3,000,000 elements" in str(word("<p/>" * 3_000_001).problem)
