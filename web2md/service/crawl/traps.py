"""Links that a crawl must not follow: those that act, and those that never end. No I/O.

Documentation is full of pages about deleting and signing out. They are read where the address and the link's
words show that they are only pages; in doubt the link is skipped, and the reply names it.
"""

from __future__ import annotations

import re
import time
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

from .scope import Scope, is_document, place_of

ACTS = "may act (sign out, delete and the like)"
TOKEN = "carry a one-time token"
FORMS = "edit or sign-in forms"
REVISIONS = "revisions or diffs"
VIEWS = "sort orders, filters, searches or print views"
CALENDARS = "calendars"
LOOPS = "paths that repeat themselves"


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# In these lists, `\s?` joins two words, and all are matched against text as `_spaced` leaves it.
_LEAVES = _any_of(
    r"""log\s?(?:me\s)?(?:out|off) sign\s?(?:me\s)?(?:out|off) end\s?session un\s?subscribe opt\s?out abmelden
    ausloggen abbestellen (?:se\s)?d[ée]connecter d[ée]connexion (?:se\s)?d[ée]sabonner cerrar\ssesi[óo]n
    darse\sde\sbaja salir sair terminar\ssess[ãa]o esci disconnetti uitloggen afmelden wyloguj logga\sut выйти
    выход отписаться ログアウト サインアウト ログオフ 退会 配信停止 配信解除 購読解除 登録解除
    退出登录 退出 登出 注销 退订 取消订阅 로그아웃 구독\s?취소 탈퇴"""
)
_DESTROYS = _any_of(
    r"""delete del destroy remove erase purge trash wipe revoke deactivate terminate l[öo]e?schen entfernen
    supprimer eliminar borrar excluir apagar elimina verwijderen usuń удалить 削除 消去 删除 刪除 移除 삭제"""
)
_CHANGES = _any_of(
    r"""(?:un)?(?:watch|star|follow|like|lock|pin|block|publish) (?:up|down)?vote subscribe approve reject
    accept decline confirm cancel reset restore revert rollback
    toggle enable disable leave join close reopen clear
    mark\s(?:all\s)?(?:as\s)?(?:un)?read add\sto\scart 承認 却下 取り消し キャンセル"""
)
_FORM = _any_of(
    r"edit\w* new create\w* upload move rename reply (?:user\s?)?log\s?in sign\s?(?:in|up) register"
)
_PAST = _any_of(r"history revisions? diff\w* compare blame commits? versions? recent\s?changes")

_ACTING_NAME = re.compile(rf"\b(?:do|user)?({_LEAVES}|{_DESTROYS})(?:all|user|account|page|item)?\b")
_LEAVING = re.compile(_LEAVES)
_OWN_THING = r"(?:this|these|my|me|all|everything|now|diese[nrs]?|cette?|ce|est[ae])\b"
_COMMAND = re.compile(
    rf"(?:click here to )?(?:{_LEAVES}(?: (?:of|from|as|here|now|everywhere)\b.*| \S+)?|{_DESTROYS}(?: \w+)?)"
    rf"|(?:\S{{1,12}}[をかの]ら?)?(?:{_LEAVES}|{_DESTROYS})(?:する|します|はこちら)?"
)
_COMMAND_ON_THIS = re.compile(rf"(?:{_DESTROYS}|{_CHANGES}) {_OWN_THING}|この\S+を{_DESTROYS}")
_EXPLAINS = re.compile(
    r"\(\)|\b(?:api|endpoint|method|function|command|statement|reference|guide|how|about|flow|get|post)\b"
    r"|について|方法|手順|とは",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"/(?:ref(?:erence)?|commands?|cli|sql|methods?|functions?|statements?|endpoints?)/")
_API_DOCS = re.compile(r"\b(?:docs?|documentation|developers?|manual)\b.*/api/")
_STATIC = re.compile(r"\.(?:html?|md|txt|rst)$")
_SCRIPT = re.compile(r"\.(?:php|aspx?|jsp|cgi|pl|action|do|jspa)$")
_ID = re.compile(r"/(?:\d+|[0-9a-f-]{16,})(?:/|$)")

_TOKEN_KEY = re.compile(r".*(?:[cx]srf|nonce|sesskey|sectok).*|(?:\w+_|_)?token|form_?key|sesc|confirm")
_VERB_KEY = re.compile(r"action|act|do|cmd|command|op|operation|task|_?method|veaction")
_ONLY_SHOWS = re.compile(r"|_?(?:view|show|read|display|browse|list|index|pages?|all|get|download)\w*")
_KEYS = {
    REVISIONS: re.compile(r"oldid|diff\w*|rev\d?|revision\w*|(?:page|original|revised)version|history"),
    CALENDARS: re.compile(r"(?:\w+[-_])?(?:date|day|week|month|year)|ym|ymd|cal|calendar"),
    VIEWS: re.compile(
        r"(?:\w+[-_])?(?:sort|order|filter|facet)\S*|dir|direction|q|query|search|keywords?|labels?|f\[.*|fq"
        r"|print\w*|per_?page|page_?size|replytocom|share"
    ),
}
_FOLDER_SORT = re.compile(r"C=[NMSD][;&]O=[AD]")  # a web server's own list of files
_WIKI_TOOL = re.compile(r"(?:^|[/=])(?:special|spezial|spécial|especial|特別):", re.IGNORECASE)
_CALENDAR = re.compile(r"/(?:calendars?|kalender|calendrier|calendario|カレンダー)/(?:.*/)?(?:19|20)\d\d")
_MONTH = re.compile(r"(?<!\d)(20\d\d)[-/](?:0?[1-9]|1[0-2])(?![\d.])")
_MOST_LEVELS = 16


def reason_to_skip(url: str, words: str, scope: Scope, page: str = "", is_listed: bool = False) -> str:
    """Why not to follow a link with these words on `page`, or "". `is_listed`: it is from a sitemap."""
    parts, place = urlsplit(url), place_of(url).lower()
    query = parts.query or parts.fragment.partition("?")[2]
    # The folder's own name was the user's choice.
    below = "/" + place.removeprefix(scope.folder.lower()).lstrip("/")
    is_file = is_document(url)
    if reason := _judge_query(query, is_file):
        return reason
    if is_file and not query:  # its own name is only a title
        return ACTS if any(_ACTING_NAME.fullmatch(_spaced(name)) for name in below.split("/")[:-1]) else ""
    names = [name for name in place_of(url)[len(place) - len(below) :].split("/") if name]
    is_plain = not query and not _ID.search(below) and not _SCRIPT.search(place)
    is_static = is_plain and bool(_STATIC.search(place) or "#/" in place)
    is_explained = is_plain and bool(
        _EXPLAINS.search(words) or _REFERENCE.search(place) or _API_DOCS.search(parts.netloc + place)
    )
    is_published = is_static or (is_plain and is_listed)
    for name in map(_spaced, names):
        if (verb := _ACTING_NAME.search(name)) and not is_explained:
            is_a_title = len(name.split()) > 2 and not _SCRIPT.search(place) and not query
            is_a_topic = is_published and name != verb[0] and not _LEAVING.fullmatch(verb[1])
            if not is_a_title and not is_a_topic:
                return ACTS
    if _WIKI_TOOL.search(f"{place}?{dict(parse_qsl(query)).get('title', '')}".replace("?", "=")):
        return VIEWS
    if names and not is_published and not is_explained:
        is_under_page = bool(page) and place.rstrip("/").rpartition("/")[0] == place_of(page).lower()
        is_tool = (
            not is_plain or names[-1][0] == "_" or (is_under_page and scope.folder != f"{place_of(page)}/")
        )
        if reason := _judge_tool(names, words, is_tool, place.endswith("/")):
            return reason
    return _judge_endless(place, names)


def is_a_command(url: str, words: str) -> bool:
    """Whether a link's words say that it acts, and its address does not: "Sign out" that leads to `/bye`."""
    text = _spaced(words) if len(words) < 80 else ""
    if _COMMAND_ON_THIS.match(text):
        return True
    if not _COMMAND.fullmatch(text) or _EXPLAINS.search(words):
        return False
    place = place_of(url)
    if _ACTING_NAME.search(_spaced(place)):  # the address is about the same thing, and is judged by itself
        return False
    is_page = _STATIC.search(place) or place.endswith("/")
    return bool(_LEAVING.search(text) or re.fullmatch(_DESTROYS, text) or urlsplit(url).query or not is_page)


def has_date(url: str) -> bool:
    return bool(_MONTH.search(url))


def _spaced(text: str) -> str:
    """`deleteUser.php` and "Delete user!" both become `delete user`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _SCRIPT.sub("", _STATIC.sub("", text)))
    return re.sub(r"[\W_]+", " ", text).strip().lower()


def _judge_query(query: str, is_file: bool) -> str:
    pairs = [(key.lower(), value) for key, value in parse_qsl(query, keep_blank_values=True)]
    for key, value in pairs:
        if _TOKEN_KEY.fullmatch(key) and not re.search("page|next|continu", key):
            return TOKEN
        if _ACTING_NAME.search(_spaced(key)) or re.fullmatch(_CHANGES, _spaced(key)):
            return ACTS
        if _VERB_KEY.fullmatch(key) and not _ONLY_SHOWS.fullmatch(value.lower()):
            verb = _spaced(value)
            return REVISIONS if re.match(_PAST, verb) else FORMS if re.match(_FORM, verb) else ACTS
        # `?mode=logout`, `?r=site/logout`. A wiki's `?title=Delete` is a page.
        verb = _spaced(value.rpartition("/")[2])
        if key != "title" and re.fullmatch(f"{_LEAVES}|{_DESTROYS}", verb):
            return ACTS
        if key in ("mode", "view") and re.fullmatch(f"{_FORM}|{_PAST}", verb):
            return REVISIONS if re.match(_PAST, verb) else FORMS
    if is_file:  # an attachment's address often states its version and date
        return ""
    found = (reason for reason, keys in _KEYS.items() for key, _ in pairs if keys.fullmatch(key))
    return next(found, VIEWS if _FOLDER_SORT.search(query) else "")


def _judge_tool(names: list[str], words: str, is_tool: bool, is_folder: bool) -> str:
    """`/guide/history` is a page. `/pages/7/history`, or the same under the page that links to it, is not."""
    last = _spaced(names[-1])
    verb = _spaced(names[-2]) if len(names) > 1 and _ID.match(f"/{names[-1]}") else last
    # Wikis capitalise their pages' names, and not their tools'.
    is_bare = not is_folder and names[-1].islower() and _spaced(words) in ("", last)
    if re.fullmatch(_CHANGES, verb) and (is_tool or is_bare):
        return ACTS
    if re.fullmatch(_FORM, verb) and (is_tool or is_bare or names[-1] == "edit"):
        return FORMS
    return REVISIONS if re.fullmatch(_PAST, verb) and is_tool else ""


def _judge_endless(place: str, names: list[str]) -> str:
    month = _MONTH.search(place)
    if _CALENDAR.search(place) or (month and int(month[1]) > time.gmtime().tm_year + 1):
        return CALENDARS
    words = [name for name in names if not name.isdigit()]
    is_doubled = any(words[at : at + 2] == words[at + 2 : at + 4] for at in range(len(words) - 3))
    return (
        LOOPS
        if is_doubled or len(names) > _MOST_LEVELS or max(Counter(words).values(), default=0) > 2
        else ""
    )
