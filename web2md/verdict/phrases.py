"""What walls and notices say. Each pattern is matched against one heading, label or sentence."""

from __future__ import annotations

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


_SIGN_IN = (
    r"(?:(?:sign|log)[ -]?(?:in|on)|single sign-on|anmeld(?:en|ung)|einloggen|connexion|se connecter"
    r"|inicia(?:r)? sesi[oó]n|accedi|entrar|inloggen|войти|вход|ログイン|サインイン|登录|登入|로그인)"
)

# The whole heading, as in "Acme login" or "Sign in to Acme", and not "Cannot log in".
SIGN_IN_HEADING = _any_of(
    rf"^(?:(?!can|fail|no)\S+ )?{_SIGN_IN}(?: (?:to|into|with|or|bei|à|a) .{{1,40}}| required| page)?\W*$",
    r"^\S{0,20}(?:ログイン|サインイン|登录)(?:画面|ページ)?$",
    r"^(?:choose|pick) an account$",
)
SIGN_IN_CONTROL = _any_of(
    rf"^\W*{_SIGN_IN}(?:\W|する|$)", r"^continue (?:with|using|via)\b", r"でログイン(?:する)?$"
)
SIGN_IN_DEMAND = _any_of(
    r"^(?:please )?(?:sign|log) ?in (?:or \w+(?: \w+){0,2} )?to (?:continue|view|see|read|access|proceed)",
    r"^(?:sorry, )?you(?:'ll)? (?:must|need to|have to) (?:be (?:signed|logged) in|(?:sign|log) ?in)"
    r"(?! to (?:comment|reply|post|vote|leave))",
    r"^please (?:sign|log) ?in(?! to (?:comment|reply|post|vote|leave))",
    r"^(?:login|sign[ -]?in|authentication) (?:is )?required(?:\W*$| to\b)",
    r"^(?:your )?session (?:has )?(?:expired|timed out)(?:\W*$|,| due)",
    r"^enter your .{0,30} to (?:continue|sign in|log in)",
    r"^this \w+ is password[ -]protected",
    r"(?:ログイン|サインイン)(?:が必要です|してください|して下さい)|^请先?登录|로그인이 필요",
)
SIGN_IN_PATH = _any_of(
    r"(?:^|[/._-])(?:log[_-]?[io]n|sign[_-]?[io]n|sso|saml2?|oauth2?|auth|authorize|authwall|adfs|idp"
    r"|servicelogin|sessions?|mfa|2fa)(?:$|[/._-])"
)

CHALLENGE = _any_of(
    r"(?:verify|verifying|confirm|prove|making sure) (?:that )?you(?: are|'re) "
    r"(?:a )?(?:human|not a (?:ro)?bot)",
    r"^are you a (?:robot|human)|^checking (?:your browser|if the site connection)",
    r"detected unusual (?:traffic|activity)(?: from your|\W*$)|^press (?:&|and) hold",
    r"complete the (?:security check|captcha)|^enable javascript and cookies to continue",
    r"^(?:type|enter) the characters you see|^you(?:'ve| have) been blocked",
    r"^the requested url was rejected|^request unsuccessful",
    r"ロボットでは(?:ない|ありません)|人間であることを確認",
    r"^(?:just a moment|attention required|robot check|human verification|pardon our interruption)\W*$",
)

_APOLOGY = r"^(?:(?:oops|whoops|sorry|error|http|[45]\d\d)\W*)*"
_GONE = (
    r"(?:not found|(?:can't|cannot|could not|couldn't|was not|wasn't) (?:be )?found"
    r"|(?:does not|doesn't|no longer) exists?|(?:isn't|is not|is no longer) available|is unavailable)"
)
ERROR_NOTICE = _any_of(
    rf"{_APOLOGY}(?:(?:this|that|the) )?(?:requested )?(?:page |file |url )?"
    rf"(?:you(?: are|'re| were)? (?:looking for|requested) )?{_GONE}(?:\W*$|\W*[45]\d\d\W*$| or | on )",
    rf"{_APOLOGY}we (?:can't|cannot|could not|couldn't) find (?:that|the|this) page",
    rf"{_APOLOGY}(?:access denied|forbidden|something went wrong|internal server error|bad gateway"
    r"|too many requests|service (?:temporarily )?unavailable|an? (?:unexpected )?error (?:has )?occurred"
    r"|(?:unexpected )?application error(?::.*)?|you need (?:access|permission)|404"
    r"|we'll be (?:right )?back(?: soon| shortly)?|(?:site |down for |under )maintenance)\W*$",
    rf"{_APOLOGY}you (?:don't|do not) have (?:permission|access)|^your browser is not supported",
    r"^seite nicht gefunden$|^page (?:introuvable|non trouvée)$|^página no encontrada$",
    r"^(?:お探しの)?ページ[がは]見つかりません|^页面不存在|^アクセス権限?がありません",
)
NEEDS_SCRIPTS = _any_of(
    r"(?:enable|turn on|requires?|needs?|without) javascript|javascript\s*を有効",
    r"(?:java)?script (?:is|must be) (?:required|disabled|enabled|not available|turned off)",
)
PLACEHOLDER = _any_of(
    r"^\W*(?:loading|please wait|redirecting|wird geladen|chargement|cargando|読み込み中|読込中|加载中)"
    r"(?:\W*$|(?:,? \w+){1,3} ?(?:…|\.+)$)"
)

# The rest of what a wall says: apologies, advice and small print.
SMALL_TALK = _any_of(
    r"\b(?:sorry|please|try|retry|go back|back to|return to|home ?page|contact|administrator|support|ticket"
    r"|link you|moved|removed|looks like|request access|welcome|account|password|username|e-?mail|remember"
    r"|terms|privacy|cookies?|agree|authori[sz]ed|authority|(?:ray|incident|reference) id|browser|continue"
    r"|looking for|existiert|(?:sign|log) ?(?:in|up))\b|©|ください|可能性があります|パスワード|メールアドレス"
)
