"""Replies in the shape of Stack Exchange's."""

from tests.support.site import Reply

URL = "https://stackoverflow.com/questions/1/pruning"
API = "https://api.stackexchange.com/2.3"


def item(text, **fields):
    return {"body": f"<p>{text}</p>", "owner": {"display_name": "Ren&#233;"}, "score": 3, **fields}


def items(*found, **fields):
    return Reply({"items": list(found), **fields})


def serve(web, body="When?", answer_count=1):
    question = item(body, title="Cut &amp; graft", answer_count=answer_count, tags=["trees"])
    web.page(f"{API}/questions/1", items(question))
    web.page(f"{API}/questions/1/answers", items(item("In March.", answer_id=2, is_accepted=True)))
    web.page(f"{API}/questions/1/comments", items(item("Which tree?", comment_id=7, post_id=1, score=0)))
    web.page(f"{API}/answers/2/comments", items(item("It worked.", comment_id=8, post_id=2)))
    return web
