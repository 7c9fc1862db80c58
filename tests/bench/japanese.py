"""Japanese PDFs: exact text in each encoding, and spaces between Japanese characters.

python -m tests.bench.japanese

Every such space counts, also one that the author typed, as in "第1条 目的".
"""

import re

from tests.support.pdf_files import document_of
from tests.support.shared import SHARED

DOCUMENTS = SHARED / "data/documents"
LETTERS = "[\u3005\u3040-\u30ff\u4e00-\u9fff]"
WITH_SIGNS = "[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff65]"  # also punctuation and full-width numbers


def text_of(path):
    return re.sub(r"<!-- page \d+ -->", "", document_of(path.read_bytes()).markdown).strip()


def spaces(text, characters):
    """In 1,000 of these characters."""
    between = re.findall(f"(?<={characters})[ \u3000]+(?={characters})", text)
    return 1000 * len(between) / len(re.findall(characters, text))


def main():
    paths = sorted(DOCUMENTS.glob("japanese-fonts/*.pdf"))
    exact = sum(text_of(path) == path.with_suffix(".md").read_text("utf-8").strip() for path in paths)
    print(f"japanese-fonts: {exact} of {len(paths)} exact")
    for folder in ("contracts", "japanese"):
        text = "\n".join(map(text_of, DOCUMENTS.glob(f"{folder}/*.pdf")))
        print(f"{folder}: {spaces(text, LETTERS):.1f} spaces in 1,000 kana and kanji;", end=" ")
        print(f"{spaces(text, WITH_SIGNS):.1f} with punctuation and full-width numbers")


if __name__ == "__main__":
    main()
