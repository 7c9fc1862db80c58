import pytest

from web2md.convert.blockers import check_page, read_marks
from web2md.convert.html import convert_html, parse
from web2md.core.errors import BridgeError
from web2md.core.http import Response

ASKED = "https://app.test/report"
PROSE = (
    "<p>The orchard is pruned in late winter, while the trees are dormant and each branch is easy to see.</p>"
)
FORM = '<form><label>Email <input name="email"></label><input type="password"><button>{}</button></form>'


def judge(html, url=ASKED, status=200):
    try:
        check_page(
            ASKED,
            Response(url, status, {}, captured=html, is_from_browser=True),
            read_marks(parse(html)),
            convert_html(html).markdown,
        )
    except BridgeError as error:
        return error.code
    return "content"


@pytest.mark.parametrize(
    ("html", "url", "status", "code"),
    [
        ("<h1>Sign in</h1>" + FORM.format("Go") + PROSE, ASKED, 200, "login_required"),
        ("<h1>Acme</h1>" + FORM.format("Log in"), ASKED, 200, "login_required"),
        ("<title>ログイン</title>" + FORM.format("次へ"), ASKED, 200, "login_required"),
        (
            "<h1>Welcome</h1><input type=email><button>Next</button>",
            "https://id.test/oauth2/a",
            200,
            "login_required",
        ),
        ("<h1>Log in to Acme</h1><a href=/g>Continue with Google</a>", ASKED, 200, "login_required"),
        ("<p>You must be logged in to view this page.</p>", ASKED, 403, "login_required"),
        (PROSE, ASKED, 401, "login_required"),
        ("<title>Just a moment...</title><p>Verify you are human.</p>", ASKED, 403, "bot_check"),
        (
            "<p>Our systems have detected unusual traffic.</p><div class=g-recaptcha></div>",
            ASKED,
            200,
            "bot_check",
        ),
        (PROSE * 30 + FORM.format("Log in"), ASKED, 404, "http_error"),
        (
            "<title>Acme</title><h1>404: Page not found</h1><p>Try the home page.</p>",
            ASKED,
            200,
            "http_error",
        ),
        (
            "<h1>Sorry, this page isn’t available.</h1><p>The link may be broken.</p>",
            ASKED,
            200,
            "http_error",
        ),
        ("<p>Something went wrong. Try reloading.</p><button>Retry</button>", ASKED, 200, "http_error"),
        ("<h1>お探しのページは見つかりませんでした</h1>", ASKED, 200, "http_error"),
        (
            "<p>For authorized users only; use is monitored.</p>" + FORM.format("Log in"),
            ASKED,
            200,
            "login_required",
        ),
        ("<h1>Welcome to Acme</h1><a href=/okta>Sign in with Okta</a>", ASKED, 200, "login_required"),
        ("<h1>Verify</h1><input autocomplete=one-time-code>", "https://app.test/mfa", 200, "login_required"),
        ("<p>Slow down</p>", ASKED, 429, "rate_limited"),
        ("<div></div>", ASKED, 200, "extraction_failed"),
        ("<p>Loading…</p>", ASKED, 200, "extraction_failed"),
    ],
)
def test_what_stands_in_for_a_page_is_named(html, url, status, code):
    assert judge(html, url, status) == code


@pytest.mark.parametrize(
    "html",
    [
        f"<main><h1>Pruning</h1>{PROSE}</main><aside><h2>Sign in</h2>{FORM.format('Log in')}</aside>",
        f"<main>{PROSE}<form><input type=password></form></main>",
        f"<h1>How to sign in</h1>{PROSE}",
        f"<h1>Fixing 404 Not Found</h1>{PROSE}",
        f"<h1>Captchas</h1><p>Sites ask you to verify you are human.</p>{PROSE}{PROSE.upper()}",
        f"<h1>Contact us</h1>{PROSE}<div class=g-recaptcha></div>",
        "<h1>Build 7</h1><p>Passed. Please log in to comment.</p>",
        "<h1>Loading docks of the north</h1>",
        f"<header>{FORM.format('Log in')}</header><main><h1>Hours</h1><p>Monday to Friday.</p></main>",
        f"<h1>Page not found</h1><p>ann opened this issue</p>{PROSE}",
        "<h1>Session expired too early</h1><p>Status: Open. Users are logged out after five minutes.</p>",
        "<h1>Unusual traffic on edge-3</h1><p>Severity 2. Egress rose to 4 Gbit/s.</p>",
        "<p>OK</p>",
    ],
)
def test_short_pages_that_only_resemble_walls_are_content(html):
    assert judge(html) == "content"
