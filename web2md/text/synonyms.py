"""Everyday words that people ask with, beside those that manuals are written in."""

from __future__ import annotations

import functools

from .terms import stem

# A Japanese verb is given by its ideograph, and a word in katakana without its last long vowel.
_GROUPS = """
delete remove erase discard drop; folder directory; create make build generate construct;
start begin launch; stop terminate kill halt quit exit abort; run execute invoke; show display print view;
change modify edit alter; get retrieve fetch obtain return; find search locate lookup;
check test verify validate determine; error exception failure; raise throw; big large huge;
biggest largest maximum max highest limit; smallest minimum min lowest; fast quick speed;
wait sleep delay block suspend; save store write persist; load read; copy duplicate clone;
combine merge join concatenate; split divide separate; sort order; convert transform turn translate;
allow permit enable; prevent forbid deny disable; setting option configuration; argument parameter;
text string; number integer numeric; count number; item element entry member; several multiple many;
same identical equal; empty blank; old previous earlier; latest newest recent last; picture image photo;
cost price fee charge; buy purchase; holiday vacation leave; employee staff; login signin logon;
password passphrase; link url address; computer machine host; program application script;
parallel concurrent simultaneous; replace substitute; add append insert; pick choose select;
keep retain preserve; hide conceal suppress; fix repair resolve; upgrade update; size length; secure safe;
compress zip; temp temporary; dict dictionary mapping; regex regexp; config configuration;
info information; arg argument; env environment; auth authentication; db database; repo repository;
doc documentation; app application; dangerous unsafe insecure risk; ignore skip suppress; frequent common;
immutable frozen readonly; extension suffix; prevent protect avoid stop; disconnect close; expire timeout;
cleanup clear purge; send transmit post; beginning start; end finish complete; whole entire everything;
unique duplicate distinct; automatic implicit; approximate close near; rename move; download fetch;
permission privilege right; crash fail; secret sensitive;
cancel abort kill terminate interrupt; undo revert rollback reverse reset restore; recover restore undelete;
enable activate; disable deactivate off exempt suppress; reload restart refresh; query statement;
own custom customize; override replace overwrite; wipe erase clear clean purge; uninstall remove purge;
resize scale; crop trim; shrink reduce decrease smaller; increase enlarge extend expand grow raise;
publish deploy release; upload push; fetch pull; remote external; local internal; user account;
hold pin lock freeze; schedule periodic interval; timeout duration age lifetime expire; default initial;
need require mandatory must; forbid prohibit reject refuse deny; accept allow permit listen;
subfolder subdirectory recursive; symlink symbolic; filename pathname; nested deep recursive; flatten chain;
parse decode read; serialize dump encode; encrypt cipher; checksum hash digest; random shuffle;
compare equal diff; include contain belong; exclude omit ignore skip; missing absent lost disappear;
short brief summary; precise exact accurate; slow performance; column field attribute; row record;
table relation; function method callable callback; package module library; variable value; flag option switch;
shortcut hotkey key; window dialog panel; color colour; gray grey grayscale; boot startup; mail email message;
server daemon service; disk drive storage; memory ram; cpu processor core; thread worker; task job;
access read obtain; see view inspect show; list enumerate; set specify assign configure define;
wrong incorrect invalid; problem issue bug; help support; notify alert warn; approve confirm authorize;
refund reimburse expense; salary pay wage; manager supervisor; deadline due; contact reach; rule policy;
削除 消去 除去 消; 作成 生成 作; 変更 編集 修正 変; 表示 出力 見; 確認 検査 検証 チェック 調 確;
検索 探索 探; 実行 起動 開始 動 始; 停止 終了 中止 止; 設定 構成; 使用 利用 使; 保存 格納 記録;
一覧 リスト 列挙; フォルダ ディレクトリ; 複製 コピー; 更新 アップデート アップグレード; 導入 インストール;
権限 パーミッション 許可; 利用者 ユーザ; 時刻 時間 日時; 容量 サイズ; 復元 復旧 回復 戻; 禁止 無効 制限 防;
接続 繋; 誤 エラー 失敗; 料金 価格 費用 値段; 休暇 休; 社員 従業員; 追加 加; 取得 入手 得; 管理者 root;
画像 写真 イメージ; 履歴 ログ 記録; 入 インストール 含 収録; 起動 ブート 立; 固定 保留 ホールド;
切 切断 中断; 残 保持 維持 継続; 名前 名称 ネーム; 版 バージョン; 新 最新 新規; 古 旧; 鍵 キー;
文字 テキスト; 符号化 エンコード エンコーディング; 変換 換; 置換 置; 試 テスト 試験; 壊 破損; 直 修正 修復;
書 記述 記載; 読 読込; 送 送信 転送; 選 選択; 決 決定; 道具 ツール ユーティリティ プログラム;
命令 コマンド; 構築 ビルド; 安全 セキュア セキュリティ; 画面 スクリーン; 端末 ターミナル コンソール;
既定 デフォルト 標準; 遠隔 リモート; 上流 アップストリーム; 雛形 テンプレート; 圧縮 アーカイブ; 展開 解凍;
違 相違 差; 由来 起源; 問題 不具合 バグ 障害; 文書 ドキュメント 資料; 増 追加; 減 削減; 申請 申込 申;
期限 締切; 連絡 問合; 支払 払; 自動 自動的; 一般 通常 普通; 定期 周期 毎日 スケジュール;
結合 統合 合併 併合 マージ; 分割 分離 分; 拡張 拡大 増加 増 広 大; 縮小 縮 小 減; 上限 最大 制限 限度;
下限 最小 最低; 個数 回数 数; 取消 戻 アンドゥ キャンセル; 無効 停止 止 オフ; 有効 オン 許可; 隠 非表示 抑制;
同期 合 一致; 時計 時刻; 書式 形式 フォーマット 構文 文法; 順番 順序 順; 例 サンプル; 透過 透明;
写真 画像; 品質 画質; 回転 傾; 移動 動; 終了 閉; 開 オープン; 公開 配布; 登録 追加; 除外 無視 除;
アンインストール 削除 除去; 脆弱性 セキュリティ; 場所 位置 パス ディレクトリ; 性能 速度 遅 速 パフォーマンス;
応答 レスポンス; 要求 リクエスト; 待機 待 リッスン; 転送 フォワード リダイレクト; 初期 デフォルト 既定;
独自 カスタム 自作; 出力 書 エクスポート; 入力 読 インポート; アプリ アプリケーション ソフトウェア プログラム;
マシン コンピュータ ホスト パソコン; 認証 ログイン; 暗号 秘密; 優先 プライオリティ; 容量 領域 空;
精算 経費 費用; 給与 給料 賃金; 上司 上長 マネージャ; 承認 許可 決裁; 規則 規程 規定 ルール ポリシ;
default デフォルト 既定; log ログ; copy コピー; error エラー; version バージョン; user ユーザ;
password パスワード; port ポート; proxy プロキシ; cache キャッシュ; header ヘッダ; enable 有効; disable 無効
"""


def synonyms_of(term: str) -> tuple[str, ...]:
    others = (other for group in _groups() if term in group for other in group if other != term)
    return tuple(dict.fromkeys(others))


@functools.cache
def _groups() -> list[list[str]]:
    return [list(map(stem, group.split())) for group in _GROUPS.split(";")]
