import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article
from web2md.sites.kit.site import Address
from web2md.sites.youtube import SITE

URL = "https://www.youtube.com/watch?v=abcdefghijk"
PLAYER = "https://www.youtube.com/youtubei/v1/player"
CAPTIONS = "https://www.youtube.com/api/timedtext"


def track(code, query="", **more):
    return {"baseUrl": f"{CAPTIONS}?lang={code}{query}&fmt=srv3", "languageCode": code, **more}


def player(*tracks, description="On pruning."):
    return {
        "playabilityStatus": {"status": "OK"},
        "videoDetails": {"title": "Pruning", "author": "Orchard", "shortDescription": description},
        "captions": {"playerCaptionsTracklistRenderer": {"captionTracks": list(tracks)}},
    }


def echo_query(seen):
    words = " ".join(f"{name}={value}" for name, (value,) in seen.query.items())
    return Reply(f'<transcript><text start="1.5" dur="2">{words}.</text></transcript>', type="text/xml")


def serve(site, reply, captions=None):
    site.page(PLAYER, reply)
    site.route(CAPTIONS, echo_query if captions is None else lambda seen: Reply(captions))
    return site


@pytest.mark.parametrize("name", ["watch-player-android", "player-no-captions", "player-age-restricted"])
def test_recorded_players(name):
    name = f"youtube/{name}.json"
    site = serve(Replay(), sample(name), sample("youtube/watch-timedtext.xml"))
    site.page(URL, sample("youtube/watch-page.html") if "android" in name else "")
    text = site.text(sample_entry(name)["page_url"])
    assert_sample_holds(name, text)
    assert site.tabs == []
    if "android" in name:
        assert_sample_holds("youtube/watch-timedtext.xml", text)
        assert "### First computer (4:50)" in text and "Software's hard" in text
    else:
        assert "no transcript" in text or "Not read: the transcript" in text


def test_the_watch_pages_captions_stand_in_for_the_clients():
    site = serve(Replay(), {**player(), "playabilityStatus": {"status": "LOGIN_REQUIRED"}, "captions": {}})
    site.page(URL, f"<script>var ytInitialPlayerResponse = {json.dumps(player(track('en')))};</script>")
    text = site.text(URL)
    assert "[0:01] lang=en." in text and "watch page's captions were used" in text
    assert site.tabs == []


def test_recorded_page_alone():
    site = Replay()
    site.page(URL, sample("youtube/watch-page.html"))
    text = site.text(URL)
    assert_sample_holds("youtube/watch-page.html", text)
    assert "Via: YouTube page" in text and "- 4:50 First computer" in text


@pytest.mark.parametrize(
    ("language", "said"),
    [(None, "lang=en."), ("ja", "lang=ja."), ("PT", "lang=pt-BR."), ("de&x", "lang=en tlang=de&x.")],
)
def test_language(language, said):
    tracks = track("ja"), track("en", "&kind=asr", kind="asr"), track("en"), track("pt-BR")
    assert f"[0:01] {said}" in serve(Replay(), player(*tracks)).text(URL, language=language)


@pytest.mark.parametrize(
    "captions",
    [
        '<text start="0"/><text start="61">it&amp;#39;s &lt;i&gt;so&lt;/i&gt;</text>',
        '<timedtext><body><p t="61000" d="9"><s>it&#39;s</s><s t="5"> so</s></p></body></timedtext>',
        {"events": [{"tStartMs": 0}, {"tStartMs": 61000, "segs": [{"utf8": "it's"}, {"utf8": " so"}]}]},
    ],
)
def test_caption_formats(captions):
    assert serve(Replay(), player(track("en")), captions).text(URL).endswith("\n[1:01] it's so")


def test_chapters_from_the_description():
    reply = player(track("en"), description="0:00 Tools\n1:00 - Cuts\n1:02:00 Care")
    text = serve(Replay(), reply).text(URL)
    assert "### Tools (0:00)\n\n[0:01] lang=en.\n\n### Cuts (1:00)" in text


def test_empty_captions_try_the_next_client_then_are_reported():
    site = serve(Replay(), player(track("en")), "")
    assert "the caption file was empty" in site.text(URL)
    clients = [json.loads(seen.body)["context"]["client"]["clientName"] for seen in site.seen(PLAYER)]
    assert clients == ["IOS", "ANDROID"] * 2


@pytest.mark.parametrize(("accepted", "asked"), [("21", ["21"]), ("20", ["21", "21", "20"])])
def test_new_client_versions_are_tried_before_old_ones(accepted, asked):
    def version(seen):
        return json.loads(seen.body)["context"]["client"]["clientVersion"].partition(".")[0]

    site = serve(Replay(), {})
    site.route(
        PLAYER, lambda seen: Reply(player(track("en"))) if version(seen) == accepted else Reply({}, 400)
    )
    assert "[0:01] lang=en." in site.text(URL)
    assert list(map(version, site.seen(PLAYER))) == asked


def test_captions_on_another_host_are_not_asked_for():
    site = serve(Replay(), player({"baseUrl": "https://example.com/c", "languageCode": "en"}))
    assert "another site" in site.text(URL)
    assert site.seen("https://example.com") == []


def test_refusal_falls_to_the_generic_page():
    site = serve(Replay(), {"playabilityStatus": {"status": "ERROR", "reason": "Video unavailable"}})
    site.page(URL, article("Pruning"))
    text = site.text(URL)
    assert "YouTube API failed: Video unavailable." in text and "Via: tab" in text


def test_urls():
    for url in ("youtu.be/abcdefghijk?t=3", "m.youtube.com/shorts/abcdefghijk"):
        assert SITE.owns(Address(f"https://{url}"))
    for url in (
        "notyoutube.com/watch?v=abcdefghijk",
        "youtube.com/@orchard",
        "youtube.com/embed/videoseries",
    ):
        assert not SITE.owns(Address(f"https://{url}"))


def test_through_chromium(chain):
    serve(chain.site, player(track("en")))
    record, tabs = chain.read_counting_tabs(URL)
    assert "[0:01] lang=en." in record["markdown"] and tabs == 0
