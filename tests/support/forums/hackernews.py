"""Replies in the shape of Hacker News's."""

URL = "https://news.ycombinator.com/item?id=1"
ALGOLIA = "https://hn.algolia.com/api/v1/items/1"


def row(number, depth=0, text=None):
    """A comment with as much markup around it as the site gives it."""
    return (
        f'<tr class="athing comtr" id="{number}"><td><table border="0"><tr><td class="ind" indent="{depth}">'
        '<img src="s.gif" height="1" width="0"></td><td valign="top" class="votelinks"><center>'
        f'<a id="up_{number}" href="vote?id={number}&amp;how=up">'
        '<div class="votearrow" title="upvote"></div></a>'
        '</center></td><td class="default"><div style="margin-top:2px"><span class="comhead">'
        f'<a href="user?id=u{number}" class="hnuser">u{number}</a> '
        '<span class="age" title="2024-02-03T16:43:55 1706978635">'
        f'<a href="item?id={number}">1 day ago</a></span> '
        f'<span id="unv_{number}"></span><span class="navs"> | <a href="#1" class="clicky">parent</a> | '
        '<a href="#2" class="clicky">next</a> <a class="togg clicky" href="javascript:void(0)">[-]</a>'
        '<span class="onstory"></span></span></span></div><br><div class="comment">'
        f'<div class="commtext c00">{text or f"Text {number}."}</div>'
        '<div class="reply"><p><font size="1"><a href="reply">reply</a></font></div></div>'
        "</td></tr></table></td></tr>"
    )


def story(*rows, stated=2, more=""):
    return (
        '<table class="fatitem"><tr class="athing"><td><span class="titleline">'
        '<a href="item?id=1">Ask HN: Pears?</a>'
        '</span><tr><td class="subtext"><span class="score">9 points</span> by <a class="hnuser">ann</a> '
        f'<a>{stated}&nbsp;comments</a><tr><td><div class="toptext">Which kind?</div></table>'
        f'<table class="comment-tree">{"".join(rows)}</table>'
    ) + (more and f'<a class="morelink" href="{more}">More</a>')


def node(number, *children, **fields):
    return {"id": number, "author": f"u{number}", "text": f"Text {number}.", "children": children, **fields}
