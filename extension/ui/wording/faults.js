/** The causes of faults in the settings, the history and files. wording.js explains the rows. */

export const FAULTS = [
  ["{text} has an unknown setting {text}.", "$1 に不明な設定 $2 があります。", "spelling"],
  ["{text} in {text} holds {text}, which is not a host.", "$2 の $1 にある $3 はホスト名ではありません。", "hosts"],
  ["{text} must hold one JSON object.", "$1 には JSON オブジェクトを 1 つだけ書けます。", "edit"],
  ["{text} in {text} must be {terms}.", "$2 の $1 に指定できるのは、$3です。", "edit"],
  ["{text}: a setting is given twice.", "$1 に同じ設定が 2 回書かれています。", "edit"],
  [
    "{text}: {any}: line {n} column {n} (char {n}).",
    "$1 の $3 行目 $4 文字目が JSON として正しくありません。",
    "edit",
    "$1 is not valid JSON at line $3, column $4.",
  ],
  ["{text}: '{any}' codec can't decode {any}.", "$1 の文字コードが UTF-8 ではありません。", "edit", "$1 is not saved as UTF-8."],
  ["{text}: maximum recursion {any}.", "$1 の入れ子が深すぎます。", "edit", "$1 is nested too deeply."],
  ["WEB2MD_PORT is {text}.", "WEB2MD_PORT の値 $1 はポート番号ではありません。", "", "WEB2MD_PORT is $1, not a port number."],
  ["{text} has format {n}, and this version reads format {n}.", "$1 の形式は $2 ですが、このバージョンが読めるのは形式 $3 です。", "upgrade"],
  ["{text}: database {any}locked.", "$1 は別のプログラムが使用中です。", "close", "$1 is locked by another program."],
  ["{text}: {any} malformed.", "$1 は壊れています。", "move", "$1 is damaged, and was left as it is."],
  ["{text}: file is not a database.", "$1 は壊れています。", "move", "$1 is damaged, and was left as it is."],
  // The rest are in the system's own words.
  ["{text}: {text}.", "読み書きできません（$1: $2）。", "access"],
];
