"""What walls and notices say, in lower case. Each is matched against one heading, label or sentence.

Languages: English, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Chinese, Korean, Japanese.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from ...core import vocabulary


class Phrases:
    """Compiled on first use, since only a short page needs them."""

    def __init__(self, *patterns: str) -> None:
        self._source = "|".join(patterns)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def are_in(self, texts: Iterable[str]) -> bool:
        return any(map(self.pattern.search, texts))


# Signing in

_SIGN_IN = (
    r"(?:(?:sign|log)[ -]?(?:in|on)|single sign-on|anmeld(?:en|ung)|einloggen|connexion|se connecter"
    r"|s'identifier|identifiez-vous|connectez-vous|iniciar? (?:sesi[oó]n|sessão)|acceder|fazer login"
    r"|entrar|accedi|inloggen|aanmelden|войти|вход|авторизация|ログイン|サインイン|登录|登入|로그인)"
)
# The whole heading, as in "Acme login" or "Sign in to Acme", and not "Cannot log in".
SIGN_IN_HEADING = Phrases(
    rf"^(?:(?!can|fail|no)\S+ )?{_SIGN_IN}"
    r"(?: (?:to|into|with|or|bei|à|a|al|en|em|bij|в) .{1,40}| required| page)?\W*$",
    r"^\S{0,20}(?:ログイン|サインイン|登录)(?:画面|ページ)?$|^(?:choose|pick) an account$",
)
SIGN_IN_CONTROL = Phrases(
    rf"^\W*{_SIGN_IN}(?:\W|する|$)|^(?:continu(?:e|er|ar|a)|weiter) (?:with|using|via|avec|con|com|mit)\b",
    r"\b(?:magic|(?:sign|log)[ -]?in) (?:link|code)$",
    r"(?:anmelden|(?:ログ|サイン)イン(?:する)?|登 ?录|로그인)$",
)
# Alone in a sentence these prove nothing: walls say "for example jsmith" and advertise "free templates".
_SPECIMEN = r"(?:component|pattern|template|example|mock-?up)s?"
ABOUT_A_FORM = Phrases(
    r"\b(?:style[ -]?guide|design[ -]?system|storybook|(?:component|pattern) library)\b",
    rf"(?:^|/){_SPECIMEN}(?:/|$)|\b(?:this|these|following|form|page|{_SIGN_IN}) {_SPECIMEN}\b",
    rf"\b{_SPECIMEN} (?:below|above|shows?)\b|^(?:usage|anatomy|props|variants|when to use)$",
    r"スタイルガイド|デザインシステム|コンポーネント|パターン|使用例|サンプル",
)
IDENTITY_PROVIDER = Phrases(
    r"(?<![a-z])(?:sso|saml|oidc|single sign|okta|entra|azure|microsoft|google|keycloak)(?![a-z])"
)
_MUST = r"(?:müssen|devez|debes?|necesitas?|precisa|devi|moet|необходимо|нужно|требуется)"
SIGN_IN_DEMAND = Phrases(
    r"^(?:please )?(?:sign|log) ?in (?:or \w+(?: \w+){0,2} )?to (?:continue|view|see|read|access|proceed)",
    r"^(?:sorry, )?you(?:'ll)? (?:must|need to|have to) (?:be (?:signed|logged) in|(?:sign|log) ?in)",
    r"^please (?:sign|log) ?in(?:\W*$| (?:to|again|first|or|below|(?:with|using) your)\b)",
    r"^(?:login|sign[ -]?in|authentication) (?:is )?required(?:\W*$| to\b)",
    r"^enter your .{0,30} to (?:continue|sign in|log in)|^this \w+ is password[ -]protected",
    r"^you(?:'ve| have| were)(?: been)? (?:signed|logged) out",
    rf"^(?:\S+ ){{0,3}}{_MUST} (?:\S+ ){{0,2}}"
    r"(?:an(?:ge)?meld|ein(?:ge)?logg|connect|iniciar ses|log(?:in|ad)|l'accesso|in(?:ge)?log|войти|авториз)",
    r"^bitte (?:melden?|loggen?) (?:sie )?[sd]ich|^veuillez vous (?:re)?connecter",
    r"^(?:connectez-vous|inici[ae] sesión|faça login|accedi|log (?:opnieuw )?in|войдите)"
    r",? (?:pour|para|per|om|чтобы) ",
    r"(?:ログイン|サインイン)(?:が必要です|して|し直して)(?:ください|下さい|\W*$)",
    r"(?:^|，)(?:请先?|请重新|需要)登录|로그인이 필요|로그인 후 이용|로그인\s?해\s?주세요",
    # A session that has ended.
    r"^(?:\w+,? ){0,4}(?:session|sitzung|sesión|sessão|sessione|sessie|сессия|сеанс) (?:\w+ )?"
    r"(?:expir|timed out|abgelaufen|caducad|encerrad|scadut|verlopen|ист[её]к)\w*"
    r"(?:\W*$|,| (?:due|p[oe]r|pour|wegens?) )",
    r"^(?:登录|会话)(?:状态)?已?(?:过期|超时|失效)|^세션이 만료|^セッション.{0,8}(?:切れ|タイムアウト)",
)
# What a page that can be read still asks a reader to sign in for.
TAKING_PART = Phrases(
    r"[ck]omm?ent(?!\s+(?:vous|faire))|reply|to (?:post|vote|leave)|reageren|коммент|评论|댓글|コメント"
)

# Bot checks

_HUMAN = r"(?:human[oa]?|humain|mensch|umano|mens|человек|ro?bot(?:er)?|bot|robô|робот)\b"
HUMAN_OR_ROBOT = Phrases(rf"\b{_HUMAN}|机器人|로봇|ロボット")
CHALLENGE = Phrases(
    r"^(?:\S+ ){0,3}(?:verif|vérif|confirm|prove|making sure|bestätig|überprüf|conferm|bevestig|подтверд)"
    rf".{{0,30}}\b(?:you|sie|du|vous|eres|usted|você|sei|essere|je|u|вы)\b.{{0,25}}\b{_HUMAN}",
    rf"^\W*(?:are you|sind sie|êtes-vous|eres|você é|sei|ben je|вы) (?:\w+ )?{_HUMAN}",
    r"^(?:we(?:'re| are) )?(?:check|verify)ing (?:your browser|if the site connection)|^press (?:&|and) hold",
    r"detected unusual (?:traffic|activity)(?: from your|\W*$)",
    r"complete the (?:security check|captcha)|^enable javascript and cookies to continue",
    r"^(?:type|enter) the characters you see|^you(?:'ve| have) been blocked",
    r"^the requested url was rejected|^request unsuccessful",
    r"ロボットでは(?:ない|ありません)|人間であることを確認|(?:로봇이 아님|사람인지|사람임)을? ?확인",
    r"^(?:人机|安全)验证$|(?:按住|拖动)\w{0,2}滑块|[请您你].{0,6}(?:是真人|完成\w{0,4}验证)",
    r"^(?:just a moment|attention required|robot check|human verification|pardon our interruption)\W*$",
)

# Error pages

_OOPS = r"\b(?:w?h?o+ps|ups|oups|uh.oh|hoppla|oeps|vaya|opa|ой|упс)\b|哎呀|糟糕|이런"
_SORRY = (
    r"\b(?:sorry|unfortunately|leider|entschuldig\w+|désolée?s?|lo sentimos|desculpe|spiacenti|helaas"
    r"|извините|к сожалению)\b|[很非常]*抱歉|对不起|죄송합니다|申し訳\w{2,6}せん"
)
_ERROR = r"(?:error|errore|erro|erreur|fehler|fout|ошибка|错误|오류|エラー|http)"
_PAGE = (
    r"(?:page|seite|p[aá]gina|страниц\w|页面|网页|内容|頁面|페이지|ページ|\burl|\bfile|document\w?|\bcontent)"
)
_IS_GONE = (
    r"(?:not found|(?:can't|cannot|could not|couldn't|wasn't) (?:be )?found"
    r"|(?:does not|doesn't|no longer) exists?|(?:isn't|is not|is no longer) available|is unavailable"
    r"|nicht (?:finden|gefunden(?: werden)?|(?:mehr )?verfügbar)"
    r"|(?:existiert|gibt es) (?:leider )?nicht(?: mehr)?"
    r"|introuvable|non trouvée|n'existe (?:pas|plus)|n'est (?:pas|plus) disponible"
    r"|n(?:o|ão) (?:\w+ ){0,2}(?:encontrada|existe|dispon\w+)"
    r"|non (?:\w+ ){0,2}(?:trovata|esiste|disponibile)|niet (?:worden )?gevonden|bestaat niet(?: \W?meer)?"
    r"|не (?:найден|существует)\w?|不存在|已被?删除.*|未找到|找不到|찾을 수 없\w+|존재하지 않\w+"
    r"|見つかりません\w*|存在しません)"
)
_CANNOT_FIND = (
    r"(?:we (?:can't|cannot|could not|couldn't) (?:seem to )?find|(?:impossible de|pas pu) trouver"
    r"|n(?:o|ão) (?:\w+ ){0,2}encontr(?:amos|ar|ado)|(?:impossibile|riusciamo a) trovare|找不到|未找到)"
)
_NO_ACCESS = (
    r"insufficient (?:permissions|privileges)|(?:permis|autori[sz]|droits)\w* insuff?i[cs]\w+",
    r"access denied|you need (?:access|permission)|you (?:don't|do not) have (?:permission|access).*",
    r"zugriff verweigert|keine berechtigung.*|accès (?:refusé|interdit)|acceso denegado|acesso negado",
    r"accesso negato|toegang geweigerd|geen toegang|доступ (?:запрещ[её]н|ограничен)|нет (?:доступа|прав)",
    r"(?:vous n'avez pas|no tienes?|você não tem|non hai|non disponi) "
    r"(?:\w+\W){0,2}(?:perm[ie]s|autori[sz]|acc?[eè]s|droit).*",
    r"(?:暂无|没有|无)(?:访问)?权限|拒绝访问|(?:접근 )?권한이 없\w+|(?:アクセス)?権限?がありません",
)
NO_ACCESS_HEADING = Phrases(rf"^(?:{'|'.join(_NO_ACCESS)}|permission denied|not authori[sz]ed)\W*$")
NOTICE = Phrases(
    rf"{_PAGE}.{{0,40}}?{_IS_GONE}(?: (?:or|on|ou|o|oder|of|или) .*)?"
    rf"|{_CANNOT_FIND}.{{0,12}}{_PAGE}.{{0,25}}",
    r"(?:not found|forbidden)(?!\W*[a-z])|internal server error|bad gateway"
    r"|gateway time-?out|too many requests",
    # A crash.
    r"something went wrong|an? (?:unexpected )?error (?:has )?occurred|(?:unexpected|server) error",
    r"(?:unexpected )?application error(?::.*)?|error establishing a database connection",
    r"(?:etwas ist|ist etwas) schief\s?gelaufen|ein (?:\w+ )?fehler (?:ist )?aufgetreten",
    r"une erreur (?:\w+ )?(?:est survenue|s'est produite)|algo (?:salió mal|ha ido mal|deu errado)",
    r"(?:se ha producido|ha ocurrido|ocorreu|si è verificato) u[nm] erro\w*|qualcosa è andato storto",
    r"er (?:is|ging) (?:iets mis|een fout op)\w*|что-то пошло не так|произошла (?:\w+ )?ошибка",
    r"出错了|(?:发生|服务器|系统)(?:错误|异常|繁忙)|(?:오류|문제)가 발생\w+",
    r"(?:エラー|問題)が発生しました|システムエラー",
    r"whitelabel error page",
    *_NO_ACCESS,
    r"your browser is not supported",
    # Closed for now.
    r"we'll be (?:right )?back(?: soon| shortly)?",
    r"(?:site|down for|under(?:going)?)(?: scheduled)? maintenance",
    r"(?:service (?:temporarily )?|temporarily )unavailable|wartungs(?:arbeiten|modus)|gleich wieder da",
    r"vorübergehend nicht (?:erreichbar|verfügbar)",
    r"(?:e[nm]|in) (?:maintenance|mantenimiento|manuten\w+|onderhoud)",
    r"volvemos (?:pronto|enseguida)|voltamos (?:já|em breve)|torniamo (?:subito|presto)|zo terug"
    r"|bezig met onderhoud",
    r"(?:tareas|travaux|lavori|opération) d[ei] (?:mantenimiento|maintenance|manutenzione)",
    r"tijdelijk niet (?:beschikbaar|bereikbaar)"
    r"|(?:на сайте )?(?:ведутся )?технические работы|временно недоступ\w+",
    r"(?:维护|升级)中|正在(?:维护|升级)|점검 ?중\w*|メンテナンス中\w*",
)
# What may stand beside a notice and add nothing to it.
NOTICE_PADDING = Phrases(
    _OOPS,
    _SORRY,
    rf"\b(?:{_ERROR}|[45]\d\d|th(?:e|is|at)|we|zijn|requested|es|ist|die(?:se)?|cette|la|esta"
    rf"|a|questa|de(?:ze)?)\b",
    r"您?(?:访问|请求)的|お探しの|指定された|요청하신",
)
OOPS = Phrases(rf"^\W*(?:(?:{_OOPS})(?:\W+\w+){{0,2}}|{_ERROR})\W*$")
STATUS = Phrases(rf"^\W*(?:{_ERROR}\W*(?:40[0-4]|410|50[0-4])|40[34]|50[0-4]\W*{_ERROR})(?:\W*{_ERROR})?\W*$")
WAY_OUT = Phrases(
    r"^\W*(?:(?:go|take me) (?:back|home)|back (?:to )?home|retry|try again|reload|refresh|request access)",
    r"startseite|erneut versuchen|à l'accueil|réessayer|al inicio|reintentar|ao início|tentar novamente",
    r"alla home|riprova|opnieuw (?:laden|proberen)|на главную|повторить|返回首页|重试|刷新|申请权限",
    r"홈으로|다시 시도|トップ(?:ページ)?[へに]|再試行|再読み込み",
)

# Shells

NEEDS_SCRIPTS = Phrases(
    r"(?:enable|turn on|requires?|needs?|without|a[ck]tiv\w+|attiv\w+|ativ\w+|h?abilit\w+|schakel|benötigt"
    r"|nécessite|requiere|requer|richiede|vereist|требуется"
    r"|включ\w+|отключ\w+|启用|开启)(?: (?:sie|le|el|o))? ?javascript",
    r"(?:java)?script (?:is|must be) (?:required|disabled|enabled|not available|turned off)",
    r"(?:javascript|자바스크립트).{0,25}(?:a[ck]tiv[ieé]|abilita|geschakeld|ключ[её]н|を有効|が無効|활성화)",
)


class _WaitingPhrases(Phrases):
    """Those that the extension waits on, and "Loading your data.", which in a longer page could be prose."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        with_full_stop = rf"^\W*{vocabulary.pattern('waitingWords')}(?:,? \w+){{1,3}} ?\.+$"
        return re.compile(f"{vocabulary.pattern('waitingSentences')}|{with_full_stop}")


PLACEHOLDER = _WaitingPhrases()

# The rest of what a wall says: apologies, advice and small print.
SMALL_TALK = Phrases(
    _SORRY,
    r"\b(?:please|try|retry|go back|back to|return to|home ?page|contact|administrator|support|ticket"
    r"|link you|moved|removed|looks like|request access|welcome|account|password|username|e-?mail|remember"
    r"|terms|privacy|cookies?|agree|authori[sz]ed|authority|(?:ray|incident|reference) id|browser|continue"
    r"|looking for|patience|inconvenience|inactivity|(?:sign|log) ?(?:in|up))\b|©",
    r"\b(?:bitte (?:versuch|prüf|überprüf|wend)|versuchen sie|verschoben|existiert|veuillez|réessay|déplacée"
    r"|int[eé]nt[ae]|disculp|tente novamente|riprova|probeer|verplaatst|попробуйте|извинения|удалена)",
    r"稍后|重试|请检查|请联系|谅解|다시 시도|삭제되|불편을|ください|可能性があります"
    r"|パスワード|メールアドレス",
)
