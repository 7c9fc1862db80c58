/** What a person can do about a note or a fault, in English and Japanese. They suit the popup and the dashboard alike. */

export const STEPS = {
  whole: ["Choose “Whole page” in the popup, and convert it again.", "ポップアップで「ページ全体」を選んで、もう一度変換してください。"],
  scroll: ["Scroll to that part of the page, and convert it again.", "ページをその部分までスクロールしてから、もう一度変換してください。"],
  unfold: ["Open that part on the page, and convert it again.", "ページでその部分を開いてから、もう一度変換してください。"],
  wait: ["Let the page finish loading, and convert it again.", "ページの読み込みが終わってから、もう一度変換してください。"],
  tab: ["Open it in a tab of its own, and convert that.", "別のタブで開いて変換してください。"],
  page: ["Open the page to see it.", "ページを開いて確認してください。"],
  file: ["Open the file to see it.", "ファイルを開いて確認してください。"],
  rows: [
    "Scroll or filter to the part that you need and convert again, or use the page's export.",
    "必要な部分をスクロールや絞り込みで表示して変換し直すか、ページのエクスポート機能を使ってください。",
  ],
  raw: ["Open the file's raw view, and convert that.", "ファイルの Raw 表示を開いて変換してください。"],
  listView: ["Switch the page to its list view, and convert it again.", "ページをリスト表示に切り替えて、もう一度変換してください。"],
  signIn: ["If you have access, sign in and convert it again.", "閲覧できるアカウントがあれば、ログインしてもう一度変換してください。"],
  copy: ["Download the file again, or ask for another copy.", "ファイルをダウンロードし直すか、別のコピーを入手してください。"],
  calculate: ["Open and save the file to calculate them.", "ファイルを開いて保存し直すと計算されます。"],
  lists: ["To allow it, edit the host lists in config.json.", "許可するには、config.json のホスト一覧を編集してください。"],
  keep: ["Copy or download the page to keep it.", "残すには、コピーまたはダウンロードしてください。"],
  edit: ["Correct the file, or delete it to use the defaults.", "ファイルを修正してください。削除すると既定の設定に戻ります。"],
  hosts: [
    "Give names such as example.com, with no port or path, or a group: @webmail, @passwords.",
    "example.com のような名前（ポートやパスなし）か、グループ（@webmail、@passwords）を指定してください。",
  ],
  spelling: ["Correct its spelling, or remove it.", "つづりを直すか、その設定を削除してください。"],
  access: ["Check the file's permissions and the disk's free space.", "ファイルのアクセス権とディスクの空き容量を確認してください。"],
  close: ["Close that program, or try again.", "そのプログラムを閉じるか、もう一度試してください。"],
  move: ["Move it away to start a new history.", "別の場所へ移すと、新しい履歴が始まります。"],
  upgrade: ["Upgrade Web2MD Bridge.", "Web2MD Bridge を更新してください。"],
};
