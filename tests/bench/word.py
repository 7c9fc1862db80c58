"""CPU time for Word documents, imports excluded, and how it grows with a document's length.

python -m tests.bench.word
markitdown is measured too, if installed. A file that it cannot read counts for neither.
"""

import importlib.util
import io
import time

from tests.support.drawings import packed
from tests.support.shared import SHARED
from tests.support.texts import converted, paragraph, run, word_parts

FOLDERS = ("contracts", "japanese", "office-features")


def seconds(convert, data):
    """The better of two runs, or None if it fails."""
    times = []
    for _ in range(2):
        start = time.process_time()
        try:
            convert(data)
        except Exception:
            return None
        times.append(time.process_time() - start)
    return min(times)


def main():
    tools = {"web2md": converted}
    if importlib.util.find_spec("markitdown"):
        from markitdown import StreamInfo
        from markitdown.converters import DocxConverter

        # Its converter alone, without the model by which it guesses a file's type.
        tools["markitdown"] = lambda data: DocxConverter().convert(
            io.BytesIO(data), StreamInfo(extension=".docx")
        )
    for folder in FOLDERS:
        files = sorted((SHARED / "data/documents" / folder).glob("*.docx"))
        rows = [[seconds(tool, path.read_bytes()) for tool in tools.values()] for path in files]
        rows = [row for row in rows if None not in row]
        totals = ", ".join(f"{name} {sum(times):.2f} s" for name, times in zip(tools, zip(*rows)))
        print(f"{folder}, {len(rows)} of {len(files)} files: {totals}")
    for count in (2000, 20_000):
        data = packed(
            word_parts(paragraph(run("Some plain words, ") + run("and bold ones.", "<w:b/>")) * count)
        )
        print(f"{count} paragraphs: {seconds(converted, data):.2f} s")


if __name__ == "__main__":
    main()
