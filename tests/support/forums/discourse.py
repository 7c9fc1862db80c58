"""Replies in the shape of Discourse's."""

from tests.support.site import Reply

FORUM = "https://forum.example.org"
URL = f"{FORUM}/t/pruning/7"


def post(number, cooked=None):
    cooked = cooked or f"<p>Text {number}.</p>"
    return {"id": number + 100, "post_number": number, "username": f"u{number}", "cooked": cooked}


def topic(count, cooked=None):
    posts = [post(number, cooked) for number in range(1, min(count, 20) + 1)]
    return {"title": "Pruning", "post_stream": {"posts": posts, "stream": list(range(101, 101 + count))}}


def serve(web, count, base=FORUM, cooked=None):
    def batch(seen):
        return Reply(
            {"post_stream": {"posts": [post(int(n) - 100, cooked) for n in seen.query["post_ids[]"]]}}
        )

    web.page(f"{base}/t/7.json", topic(count, cooked))
    web.route(f"{base}/t/7/posts.json", batch)
    return web
