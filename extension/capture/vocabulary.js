/* exported VOCABULARY */

// The marks of an openable panel, and of a page that says it is loading. web2md/core/vocabulary.py reads this file
// too, so the value must stay plain JSON, and its patterns must mean the same in Python and JavaScript.
// They ignore case. `panelClass` (one of several) and `foldClass` (alone, after its label) are matched against one
// class name; `opener` against a control's class, title and handler; `openerLabel` against its words; `notFold` against
// the class, role and handler of a control or of what follows it; `notFoldedRow` against a row's class;
// `waitingSentences` against one piece of text, with WORD standing for any of `waitingWords`.
const VOCABULARY = {
  "panelRoles": ["tabpanel"],
  "popupRoles": ["menu", "listbox", "tooltip", "dialog", "alertdialog"],
  "panelClass": [
    "(?:^|[_-])(?:tab[_-]*(?:pane|panel|content|item)|tabs[_-]+(?:pane|panel|content)|tabbed-block)(?:$|[_-])",
    "(?:^|[_-])(?:accordion|faq|expander|spoiler|collapse)[_-]*(?:body|content|panel|answer)(?:$|[_-])",
    "^(?:(?:accordion|panel)[_-]+)?collapse$"
  ],
  "foldClass": ["^(?:callout|admonition|collapsible|footnote|sidenote)[_-]*(?:body|content|text)$"],
  "opener": ["toggle|expand|collaps|unfold|spoiler|disclos"],
  "openerLabel": ["^[\\s\\[(]*(?:[►▶▸⊞]|(?:show|expand|reveal)[\\s\\])]*$)"],
  "notFold": [
    "menu|(?:^|[^a-z])(?:nav|search|sort)|drop-?down|pop(?:up|over)|tooltip|modal|dialog|lightbox|share(?!d|holder)|switch|theme-?toggle|dark-?mode",
    "error|alert|status|success|empty|loading|spinner|template"
  ],
  "notFoldedRow": ["(?:^|[ -])(?:empty|no-?(?:results?|records|data)|template)(?:$|[ -])"],
  "waitingWords": [
    "loading|please wait|one moment|fetching|redirecting|initiali[sz]ing|connecting|preparing|signing you in",
    "wird geladen|bitte warten|laden|lädt|chargement|cargando|carregando|caricamento|загрузка",
    "読み込み中|読込中|ロード中|お待ちください|加载中|正在加载|載入中|로딩(?: ?중)?|불러오는 중"
  ],
  "waitingSentences": [
    "^\\P{L}*WORD\\P{L}*$",
    "^\\P{L}*WORD.{0,60}(?:\\.\\.\\.|…|please wait\\.?)\\P{L}*$",
    "^\\P{L}*(?:.{0,40}(?:is loading|please wait)\\P{L}*$|please wait while)",
    "^(?:\\S+ ){0,6}(?:is loading|geladen|cargando|carregando|загружается) ?(?:…|\\.\\.\\.)$",
    "^\\P{L}*.{0,12}(?:読み込み中|読み込んでいます|お待ちください)\\P{L}*$",
    "^(?:正在加载|.{0,2}加载中|请稍[候等后]).{0,10}$"
  ]
};
