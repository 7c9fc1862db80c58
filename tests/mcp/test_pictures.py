"""Pictures and images' URLs, from MCP to real Chromium."""

import base64
import json
import random
import struct
import zlib

import pytest

from tests.support.rendering import INTRO, serve
from tests.support.shared import shared_file
from tests.support.site import Reply
from web2md.convert.images import picture_of
from web2md.core.http import Response


def png(width, height, is_noise=False):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    noise = random.Random(1)
    rows = (noise.randbytes(3 * width) if is_noise else bytes([y % 256, 0, 0]) * width for y in range(height))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 1))
    return b"\x89PNG\r\n\x1a\n" + head + body + chunk(b"IEND", b"")


def image(*size, **options):
    return Reply(png(*size, **options), type="image/png")


def call(chain, tool, **arguments):
    result = chain.mcp.reply(chain.mcp.start_call(tool, **arguments))["result"]
    text = "\n".join(block.get("text", "") for block in result["content"])
    return result, text, [base64.b64decode(block["data"]) for block in result["content"] if "data" in block]


def size(data):
    picture = picture_of(Response("", 200, {}, data))
    return picture.width, picture.height


def first_pixel(data):
    """Of a PNG. No filter changes it, since it has no pixel above or before it."""
    return tuple(zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :], 4)[1:])


def test_a_pages_drawings_and_images_follow_its_text_and_are_not_stored(chain):
    canvas = "<canvas id=c aria-label=Sales width=200 height=100></canvas>"
    pages = {
        "/": Reply(
            f"{INTRO}<style>rect {{fill: #00f}}</style>{canvas}<script src=/draw.js></script>"
            "<svg width=300 height=100><rect width=90 height=50 ct:value=1 /></svg>"
            "<svg width=16 height=16></svg>"
            "<p>A screenshot of the fault: <img src=/shot alt=Fault></p><iframe src=/frame></iframe>",
            headers={"set-cookie": "who=me", "content-security-policy": "img-src 'self'"},
        ),
        # It grows from green to red.
        "/draw.js": Reply(
            "const pen = c.getContext('2d'), start = Date.now(); (function draw() {"
            "const t = Math.min(1, (Date.now() - start) / 700);"
            "pen.fillStyle = `rgb(${255 * t} ${255 - 255 * t} 0)`; pen.fillRect(0, 0, 50, 50);"
            "if (t < 1) requestAnimationFrame(draw) })()",
            type="text/javascript",
        ),
        "/frame": "<p>Stock levels</p><svg width=200 height=80><rect width=9 height=9 fill=#0f0 /></svg>",
        "/shot": lambda seen: (
            image(3136, 400) if seen.headers.get("cookie") == "who=me" else Reply(status=403)
        ),
    }
    url = serve(chain, "drawn", pages)
    _, text, pictures = call(chain, "agent_convert", url=url, pictures=True, save_to="drawn")
    assert [first_pixel(data) for data in pictures[:3]] == [(255, 0, 0), (0, 0, 255), (0, 255, 0)]
    assert [size(data) for data in pictures[3:]] == [(1568, 200)]
    assert "Picture 1: Sales" in text and f"Picture 4: Fault {url}shot" in text
    assert sorted(path.read_bytes() for path in chain.home.glob("exports/drawn/*.png")) == sorted(pictures)
    assert call(chain, "read_page", id=text.split("Id: ")[1][:8])[2] == []
    assert call(chain, "agent_convert", url=url)[2] == []
    assert not {"drawn", "pictures"} & set(chain.read(url)[0])


def test_a_page_with_nothing_but_a_drawing_gives_it(chain):
    url = serve(chain, "bare", "<svg width=300 height=100><rect width=90 height=50 /></svg>")
    assert len(call(chain, "agent_convert", url=url, pictures=True)[2]) == 1


def test_a_reply_holds_few_enough_and_counts_the_rest(chain):
    pages = {
        "/": INTRO + "".join(f"<p>Step {n} looks so: <img src=/{n}.png alt=s{n}></p>" for n in range(15))
    }
    pages |= {f"/{n}.png": image(500 + n, 500, is_noise=True) for n in range(15)}
    result, text, pictures = call(chain, "agent_convert", url=serve(chain, "many", pages), pictures=True)
    assert 3 <= len(pictures) <= 6 and len(json.dumps(result)) < 1_000_000
    assert f"Not read: {15 - len(pictures)} of 15 pictures" in text


def test_images_are_fetched_under_the_host_lists_and_the_loopback_guard(chain):
    local = chain.site.page(chain.site.local("/private.png"), image(99, 99))
    refused = chain.site.page("https://refused.test/a.png", image(99, 99))
    sources = (local, "/to-local", "/to-refused", "/fine.png")
    pages = {
        "/": INTRO + "".join(f"<p>As shown here: <img src={source} alt=shown></p>" for source in sources),
        "/to-local": Reply(status=302, headers={"location": local}),
        "/to-refused": Reply(status=302, headers={"location": refused}),
        "/fine.png": image(99, 99),
    }
    with chain.settings(deny=["refused.test"]):
        _, text, pictures = call(chain, "agent_convert", url=serve(chain, "guarded", pages), pictures=True)
    assert len(pictures) == 1 and "Not read: 3 of 4 pictures" in text
    assert chain.site.seen(local) == chain.site.seen(refused) == []


def test_an_images_url_gives_the_image_and_saves_the_original(chain, tmp_path):
    url = serve(
        chain,
        "shot",
        {"/attachment/7": image(3136, 200), "/bad.png": Reply(png(9, 9)[:20], type="image/png")},
    )
    _, text, pictures = call(chain, "agent_convert", url=url, save_to="shots")
    assert [size(data) for data in pictures] == [(1568, 100)] and "3136 by 200" in text
    assert [path.read_bytes() for path in chain.home.glob("exports/shots/*.png")] == [png(3136, 200)]
    _, text, pictures = call(chain, "agent_batch_convert", urls=[url])
    assert "is an image" in text and "agent_convert shows it" in text and not pictures
    assert "could not decode" in call(chain, "agent_convert", url="https://shot.test/bad.png")[1]
    assert chain.cli("convert", url, "--out", str(tmp_path)).returncode == 0
    assert [path.read_bytes() for path in tmp_path.glob("*.png")] == [png(3136, 200)]
    assert "--out" in chain.cli("convert", url, "--pictures").stderr


def test_with_no_browser_only_a_small_image_is_shown(chain):
    small = chain.site.page(chain.site.local("/small.png"), image(300, 200))
    wide = chain.site.page(chain.site.local("/wide.png"), image(2001, 10))
    assert call(chain, "convert_url", url=small)[2] == [png(300, 200)]
    result, text, _ = call(chain, "convert_url", url=wide)
    assert result["isError"] and "agent_convert scales it" in text


@pytest.mark.parametrize(
    "data",
    [
        b"GIF89a\x2c\x01\xc8\x00",
        b"\xff\xd8\xff\xe0\x00\x04ab\xff\xc2\x00\x11\x08\x00\xc8\x01\x2c",
        b"RIFF....WEBPVP8X" + bytes(8) + b"\x2b\x01\x00\xc7\x00\x00",
        b"RIFF....WEBPVP8L" + bytes(5) + struct.pack("<I", 299 | 199 << 14),
        b"RIFF....WEBPVP8 " + bytes(10) + b"\x2c\x01\xc8\x00",
    ],
)
def test_a_files_size_is_read_and_a_cut_one_is_not_shown(data):
    assert size(data) == (300, 200)
    assert size(data[:7]) == (0, 0)


@pytest.mark.parametrize("revision", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"])
def test_the_blocks_are_those_of_each_revisions_schema(chain, revision):
    schema = json.loads(shared_file(f"data/mcp-schemas/{revision}.json").read_bytes())
    types = schema.get("definitions") or schema["$defs"]
    url = chain.site.page(chain.site.local("/schema.png"), image(80, 80))
    blocks = call(chain, "convert_url", url=url)[0]["content"]
    assert [block["type"] for block in blocks] == ["text", "text", "image"]
    for block in blocks:
        rules = types[f"{block['type'].title()}Content"]
        assert set(rules["required"]) <= set(block) <= set(rules["properties"])
        assert all(isinstance(value, str) for value in block.values())


def test_a_chart_whose_picture_is_attached_does_not_ask_for_pictures(chain):
    chart = "<canvas id=chart width=400 height=200></canvas>"
    script = "<script>chart.getContext('2d').fillRect(9, 9, 50, 50)</script>"
    url = serve(chain, "attached chart", INTRO + chart + script)
    assert "Use `pictures`" in call(chain, "agent_convert", url=url)[1]
    _, text, pictures = call(chain, "agent_convert", url=url, pictures=True)
    assert len(pictures) == 1
    assert "Use `pictures`" not in text and "See the pictures after this text." in text
