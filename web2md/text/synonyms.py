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
compress zip; 削除 消去 除去 消; 作成 生成 作; 変更 編集 修正 変; 表示 出力 見;
確認 検査 検証 チェック 調 確; 検索 探索 探; 実行 起動 開始 動 始; 停止 終了 中止 止; 設定 構成;
使用 利用 使; 保存 格納 記録; 一覧 リスト 列挙; フォルダ ディレクトリ; 複製 コピー;
更新 アップデート アップグレード; 導入 インストール; 権限 パーミッション 許可; 利用者 ユーザ;
時刻 時間 日時; 容量 サイズ; 復元 復旧 回復 戻; 禁止 無効 制限 防; 接続 繋; 誤 エラー 失敗;
料金 価格 費用 値段; 休暇 休; 社員 従業員; 追加 加; 取得 入手 得; 管理者 root; 画像 写真 イメージ
"""


def synonyms_of(term: str) -> tuple[str, ...]:
    return tuple(other for group in _groups() if term in group for other in group if other != term)


@functools.cache
def _groups() -> list[list[str]]:
    return [list(map(stem, group.split())) for group in _GROUPS.split(";")]
