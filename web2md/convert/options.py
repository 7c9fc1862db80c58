"""What a caller may ask of a conversion."""

from __future__ import annotations

from dataclasses import dataclass

from .html import compile_selector


@dataclass(frozen=True)
class Options:
    full: bool = False
    selector: str | None = None
    language: str | None = None  # of a video's transcript
    explain: bool = False  # say why each block was kept or dropped
    expand: bool = False  # open tabs, folded sections and further pages of a table
    pictures: bool = False  # also return the page's charts and pictures
    links: bool = False  # reply with the page's links in place of its text
    collect_links: bool = False  # the text as usual, and the links too
    ignore_robots: tuple[str, ...] = ()  # hosts where a robots meta tag marks no link

    def __post_init__(self) -> None:
        if self.selector is not None:
            compile_selector(self.selector)  # a bad one is refused before any request

    @property
    def wants_links(self) -> bool:
        return self.links or self.collect_links

    @property
    def wants_main_content(self) -> bool:
        return not self.full and self.selector is None
