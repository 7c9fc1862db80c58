"""Versions through the real chain."""

import re

from tests.support.site import article


def id_in(reply):
    return re.search(r"Id: (\w+)", reply)[1]


def test_a_page_is_followed_through_its_changes(chain):
    def read(views, end="", **options):
        body = article("Plums").replace(
            "</h1>", f"</h1><h2 id=count>Count</h2><p>Seen {views} times so far.</p>"
        )
        url = chain.site.page("https://versions.test/plums", body)
        return chain.mcp.call("agent_convert", url=url + end, **options).text

    first = read(1)
    assert " since " not in first
    same = read(1, "?utm_source=mail#count")
    assert "\nUnchanged since " in same and id_in(same) == id_in(first)
    assert " since " not in read(2, selector="h2")
    second = read(2)
    assert "\nChanged since " in second
    changes = chain.mcp.call("read_page", id=id_in(second), changes=True).text
    assert changes.endswith("Count\n```diff\n- Seen 1 times so far.\n+ Seen 2 times so far.\n```")
    older = chain.mcp.call("read_page", id=id_in(first)).text
    assert f"A newer version exists: Id {id_in(second)}" in older and "Seen 1 times" in older


def test_the_screens_of_an_app_are_not_versions(chain):
    script = "document.querySelector('h1').textContent = 'Folder ' + location.hash.slice(1)"
    url = chain.site.page("https://screens.test/", f"{article('Mail')}<script>{script}</script>")
    names = ("#inbox", "#sent", "#/drafts", "#inbox")
    replies = [chain.mcp.call("agent_convert", url=url + name).text for name in names]
    assert len(set(map(id_in, replies))) == 3
    assert [re.findall(r"\n(\w+) since ", reply) for reply in replies] == [[], [], [], ["Unchanged"]]
