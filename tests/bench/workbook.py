"""Times `convert` on 100,000 rows by 10 columns, beside openpyxl's read-only pass. POSIX only.

Run with a Python that has openpyxl: python -m tests.bench.workbook
"""

import os
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ROWS = 100_000
FORMATS = ["00000", "@", "@", "yyyy/m/d", "General", '"¥"#,##0', "0.0%", "#,##0.00", "General", "@"]
PEER = "import openpyxl, sys; all(openpyxl.load_workbook(sys.argv[1], read_only=True).active.values)"


def build(path):
    import openpyxl

    rng, book = random.Random(1), openpyxl.Workbook()
    book.active.append(["Id", "Name", "Region", "Date", "Units", "Price", "Rate", "Total", "Score", "Remark"])
    for number in range(ROWS):
        values = [number, f"Customer {number}", rng.choice(["東京", "大阪", "Berlin"])]
        values += [
            date(2020, 1, 1) + timedelta(rng.randrange(2000)),
            rng.randrange(500),
            rng.randrange(10**6),
        ]
        values += [rng.random(), rng.random() * 10**5, round(rng.random(), 3), f"Batch {rng.randrange(999)}"]
        for column, (value, code) in enumerate(zip(values, FORMATS), 1):
            book.active.cell(number + 2, column, value).number_format = code
    book.save(path)


def measure(name, arguments, output):
    """The CPU time includes any worker's; the memory is that of the largest process."""
    with output.open("wb") as sink:
        process = subprocess.Popen([sys.executable, *arguments], stdout=sink, cwd=ROOT)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, name
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{name}: {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        book, output = Path(folder, "large.xlsx"), Path(folder, "output")
        # A child starts with its parent's peak memory, so this process stays small.
        builder = "import sys; from tests.bench.workbook import build; build(sys.argv[1])"
        subprocess.run([sys.executable, "-c", builder, book], check=True, cwd=ROOT)
        measure("openpyxl", ["-c", PEER, book], output)
        measure("convert", ["web2md_bridge.py", "convert", book], output)
        assert output.read_bytes().count(b"\n| ") == ROWS + 2


if __name__ == "__main__":
    main()
