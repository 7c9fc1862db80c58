"""Which refreshes a direct read follows."""

from tests.support.sample_pages import prose, sentence

NOSCRIPT = '<noscript><meta http-equiv=refresh content="0;url=other"></noscript>'


def test_a_noscript_refresh_is_followed_only_from_a_page_with_no_text(cli, site):
    site.page(site.local("/other"), f"<h1>Other</h1>{prose(5, 3)}")
    article = site.page(site.local("/article"), f"<head>{NOSCRIPT}</head><h1>Pears</h1>{prose(0, 3)}")
    assert sentence(0) in cli("convert", article).stdout
    assert sentence(5) in cli("convert", site.page(site.local("/shell"), NOSCRIPT)).stdout


def test_a_refresh_header_is_followed(cli, site):
    site.page(site.local("/other"), f"<h1>Other</h1>{prose(5, 3)}")
    for body, kind in [("<p>Moved.</p>", "text/html"), ("Moved.", "text/plain"), ("", "text/html")]:
        stub = site.page(site.local("/stub"), body, type=kind, headers={"Refresh": "0; url=other"})
        assert sentence(5) in cli("convert", stub).stdout
