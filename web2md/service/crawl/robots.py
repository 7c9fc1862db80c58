"""robots.txt as RFC 9309 defines it. urllib.robotparser lacks its wildcards and its longest match. No I/O."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote, urlsplit

_OUR_NAMES = ("web2md-bridge", "web2md")
_MOST_CHARS = 512 * 1024


class Robots:
    def __init__(self, text: str = "", is_lifted: bool = False) -> None:
        self.sitemaps: list[str] = []
        groups: dict[str, list[tuple[str, bool]]] = {}
        agents: list[str] = []
        has_rules = False
        text = text[:_MOST_CHARS].lstrip("\ufeff \t\r\n")
        for line in () if text.startswith("<") else text.splitlines():  # a sign-in page states no rules
            name, _, value = (part.strip() for part in line.partition("#")[0].partition(":"))
            name = name.lower()
            if name == "user-agent":
                agent = re.split(r"[/\s]", value.lower())[0]
                agents, has_rules = [agent] if has_rules else [*agents, agent], False
                groups.setdefault(agent, [])
            elif name in ("allow", "disallow"):
                has_rules = True
                for agent in {*agents} & {*_OUR_NAMES, "*"} if value else ():
                    groups[agent].append((_one_spelling(value), name == "allow"))
            elif name == "sitemap":
                self.sitemaps.append(value)
        rules = next((groups[name] for name in (*_OUR_NAMES, "*") if name in groups), [])
        # The longest rule decides, and of two as long, the one that allows.
        self._rules = sorted(
            () if is_lifted else rules, key=lambda rule: (len(rule[0]), rule[1]), reverse=True
        )

    def allows(self, url: str) -> bool:
        parts = urlsplit(url)
        target = _one_spelling(parts.path + (f"?{parts.query}" if parts.query else ""))
        return next((allows for pattern, allows in self._rules if _matches(pattern, target)), True)


def _one_spelling(path: str) -> str:
    """Escapes are compared decoded, except that of a slash."""
    return "%2F".join(quote(unquote(part), "/*$?=&") for part in re.split("%2[fF]", path))


def _matches(pattern: str, target: str) -> bool:
    """Not by a regular expression, which a rule with many stars could keep busy for ever."""
    if pattern.endswith("$"):
        pattern, target = pattern[:-1] + "\n", target + "\n"
    first, *rest = pattern.split("*")
    if not target.startswith(first):
        return False
    position = len(first)
    for piece in rest:
        if (position := target.find(piece, position)) < 0:
            return False
        position += len(piece)
    return True
