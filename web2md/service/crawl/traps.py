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
VIEWS = "sort orders, filters, searches, print views or exports"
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
    toggle enable disable leave join close reopen clear resend impersonate
    (?:un)?(?:enroll?|protect|favou?rite) mark\s(?:all\s)?(?:as\s\w+|(?:un)?read) add\sto\scart
    move\sto\strash 承認 却下 差し?戻し? 取り?消し? キャンセル 既読に? [ゴご][ミみ]箱[へに]\w*"""
)
# Also the names of ordinary pages, so these count only in a script's name or after a record's id.
_CHANGES_A_RECORD = _any_of(r"add copy duplicate archive mark start\s?attempt")
_FORM = _any_of(
    r"edit(?!or|ion)\w* new create\w* upload move rename reply (?:user\s?)?log\s?in sign\s?(?:in|up) register"
)
_PAST = _any_of(r"history revisions? diff\w* compare blame annotate commits? versions? recent\s?changes")

_ACTING_NAME = re.compile(
    rf"\b(?:do|user)?({_LEAVES}|{_DESTROYS})(?:all|user|account|page|item|attachment|comment|post)?\b"
)
_LEAVING = re.compile(_LEAVES)
_OWN_THING = r"(?:this|these|my|me|all|everything|now|everywhere|diese[nrs]?|cette?|ce|est[ae])\b"
_COMMAND = re.compile(
    rf"(?:click here to )?(?:{_LEAVES}(?: (?:of|from|as|here|now|everywhere)\b.*| \S+)?|{_DESTROYS}(?: \w+)?)"
    rf"|(?:\S{{1,12}}[をかの]ら?)?(?:{_LEAVES}|{_DESTROYS})(?:する|します|手続き|はこちら)?"
)
_COMMAND_ON_THIS = re.compile(rf"(?:{_DESTROYS}|{_CHANGES}) {_OWN_THING}|この\S+を{_DESTROYS}")
_BUTTON = re.compile(rf"{_CHANGES}(?:する)?")
_SHOWING_ADDRESS = re.compile(r"view|show|article|wiki|doku|[?&]title=", re.IGNORECASE)
_PROSE = re.compile(r"\b(?:an?|the|your|how|of|and)\b")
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
_VERB_KEY = re.compile(r"(?:ve|mobile)?action|act|do|cmd|command|op|operation|task|_?method")
_ONLY_SHOWS = re.compile(r"|_?(?:view|show|read|display|browse|list|index|pages?|all|get|download)\w*")
_KEYS = {
    REVISIONS: re.compile(r"oldid|diff\w*|rev\d?|revision\w*|(?:page|original|revised)version|history"),
    CALENDARS: re.compile(r"(?:\w+[-_])?(?:date|day|week|month|year)|ym|ymd|cal|calendar"),
    VIEWS: re.compile(
        r"(?:\w+[-_])?(?:sort|order|filter|facet)\S*|dir|direction|q|query|search|keywords?|labels?|f\[.*|fq"
        r"|print\w*|use(?:skin|lang)|per_?page|page_?size|replytocom|share|redirect"
    ),
}
_DATE_VALUE = re.compile(r"(?:^|&)(?:(?:from|to|time)=(?:\d{4}-\d\d|\d{10})|view=(?:month|week|day)\b)")
_FOLDER_SORT = re.compile(r"C=[NMSD][;&]O=[AD]")  # a web server's own list of files
_WIKI_TOOL = re.compile(
    r"(?:^|[/=])(?:special|spezial|spécial|especial|特別):(?!filepath/|redirect/file/)|/_export/",
    re.IGNORECASE,
)
_PRINT_VIEW = re.compile(r"print (?:this|page|version|view)\b|printable version|printer friendly|印刷用")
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
    is_view = _WIKI_TOOL.search(f"{place}?{dict(parse_qsl(query)).get('title', '')}".replace("?", "=")) or (
        "print" in below and _PRINT_VIEW.match(_spaced(words))
    )
    if is_file and not query:  # its own name is only a title
        folders = [name for name in below.split("/")[:-1] if "-" not in name or _LEAVING.match(_spaced(name))]
        if any(_ACTING_NAME.match(_spaced(name)) for name in folders):
            return ACTS
        return VIEWS if ":" in below and is_view else ""
    names = [name for name in place_of(url)[len(place) - len(below) :].split("/") if name]
    is_plain = not query and not _ID.search(below) and not _SCRIPT.search(place)
    is_static = is_plain and bool(_STATIC.search(place) or "#/" in place)
    is_explained = is_plain and bool(
        _EXPLAINS.search(words) or _REFERENCE.search(place) or _API_DOCS.search(parts.netloc + place)
    )
    is_published = is_static or (is_plain and is_listed)
    is_program = bool(query or _SCRIPT.search(place))
    if not is_explained and any(_acts(name, words, is_program, is_static, is_published) for name in names):
        return ACTS
    if reason := _judge_operation("/".join(["", *names])):
        return reason
    if is_view:
        return VIEWS
    if names and not is_published and not is_explained:
        is_under_page = bool(page) and place.rstrip("/").rpartition("/")[0] == place_of(page).lower()
        is_tool = (
            not is_plain or names[-1][0] == "_" or (is_under_page and scope.folder != f"{place_of(page)}/")
        )
        if reason := _judge_tool(names, words, is_tool, place.endswith("/")):
            return reason
    return _judge_endless(place, names)


def is_a_command(url: str, words: str, is_listed: bool = False) -> bool:
    """Whether a link's words say that it acts, and its address does not: "Sign out" that leads to `/bye`."""
    text = _spaced(words) if len(words) < 80 else ""
    place, query = place_of(url), urlsplit(url).query
    is_page = _STATIC.search(place) or place.endswith("/")
    if is_listed and (is_page or not _LEAVING.search(text)):  # in a sitemap, so the words are a title
        return False
    if _COMMAND_ON_THIS.match(text) or (
        query and _BUTTON.fullmatch(text) and not _SHOWING_ADDRESS.search(url)
    ):
        return True
    if not _COMMAND.fullmatch(text) or _EXPLAINS.search(words):
        return False
    if _ACTING_NAME.search(_spaced(place)):  # the address is about the same thing, and is judged by itself
        return False
    return bool(_LEAVING.search(text) or re.fullmatch(_DESTROYS, text) or query or not is_page)


def has_date(url: str) -> bool:
    return bool(_MONTH.search(url))


def _spaced(text: str) -> str:
    """`deleteUser.php` and "Delete user!" both become `delete user`."""
    text = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", _SCRIPT.sub("", _STATIC.sub("", text))
    )
    return re.sub(r"[\W_]+", " ", text).strip().lower()


def _acts(written: str, words: str, is_program: bool, is_static: bool, is_published: bool) -> bool:
    """Whether one name in a path is an operation that signs out or deletes, and not a page about one."""
    name, text = _spaced(written), _spaced(words)
    if not (verb := _ACTING_NAME.search(name)):
        return "_" in written and written.islower() and not is_static and bool(re.fullmatch(_CHANGES, name))
    is_alone, leaves = name == verb[0], _LEAVING.fullmatch(verb[1])
    may_be_a_button = _COMMAND.fullmatch(text) or (is_alone and (leaves or _ACTING_NAME.search(text)))
    if is_static and " " in text and not may_be_a_button:
        return False
    # Programmers name their routes `delete_old_files`, and address them to `this`, `my` or `all`.
    is_a_route = ("_" in written and written.islower()) or re.match(f" {_OWN_THING}", name[verb.end() :])
    if is_program or (is_a_route and not is_static and not _PROSE.search(name)):
        return True
    return len(name.split()) <= 2 and (is_alone or bool(leaves) or not is_published)


def _judge_operation(path: str) -> str:
    """A script that is named for a verb, `addwatcher.php`, or a verb after a record's id, `/posts/7/copy`."""
    folder, _, name = path.rpartition("/")
    if name == "slo" and re.search("saml|sso", folder):  # single logout
        return ACTS
    if _SCRIPT.search(name):
        if re.search("previousversions|history", name):
            return REVISIONS
        rest = r"(?:\b|page|space|post|self|user|watch|comment|attachment)"
    elif re.search(r"[a-z]/\d+$", folder) and re.fullmatch(r"[a-z_]+", name):  # a title would have hyphens
        rest = r"\b"
    else:
        return ""
    return ACTS if re.match(f"(?:{_CHANGES}|{_CHANGES_A_RECORD}){rest}", _spaced(name)) else ""


def _judge_query(query: str, is_file: bool) -> str:
    pairs = [(key.lower(), value) for key, value in parse_qsl(query, keep_blank_values=True)]
    for key, value in pairs:
        if _TOKEN_KEY.fullmatch(key) and not re.search("page|next|continu", key):
            return TOKEN
        if _ACTING_NAME.search(_spaced(key)) or re.fullmatch(_CHANGES, _spaced(key)):
            return ACTS
        if _VERB_KEY.fullmatch(key) and not _ONLY_SHOWS.fullmatch(value.lower()):
            verb = _spaced(value)
            if verb.startswith("export"):
                return VIEWS
            return REVISIONS if re.match(_PAST, verb) else FORMS if re.match(_FORM, verb) else ACTS
        # `?mode=logout`, `?r=site/logout`. A wiki's `?title=Delete` is a page.
        verb = _spaced(value.rpartition("/")[2])
        if key != "title" and re.fullmatch(f"{_LEAVES}|{_DESTROYS}", verb):
            return ACTS
        # Groupware names a screen for its job: `?page=ScheduleDelete`.
        if key != "title" and value.isalpha() and _ACTING_NAME.fullmatch(verb.rpartition(" ")[2]):
            return ACTS
        if key in ("edit", "reply"):
            return FORMS
        if key in ("mode", "view", "plugin") and re.fullmatch(f"{_FORM}|{_PAST}", verb):
            return REVISIONS if re.match(_PAST, verb) else FORMS
    if is_file:  # an attachment's address often states its version and date
        return ""
    if _DATE_VALUE.search(query):
        return CALENDARS
    found = (reason for reason, keys in _KEYS.items() for key, _ in pairs if keys.fullmatch(key))
    return next(found, VIEWS if _FOLDER_SORT.search(query) else "")


def _judge_tool(names: list[str], words: str, is_tool: bool, is_folder: bool) -> str:
    """`/guide/history` is a page. `/pages/7/history`, or the same under the page that links to it, is not."""
    last = _spaced(names[-1])
    verb = _spaced(names[-2]) if len(names) > 1 and _ID.match(f"/{names[-1]}") else last
    # Wikis capitalise their pages' names, and not their tools'.
    is_lower = not is_folder and names[-1].islower()
    is_bare = is_lower and _spaced(words) in ("", last, f"{last} wiki page")
    is_tool = is_tool or (is_lower and len(names) > 1 and names[-2].istitle())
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
