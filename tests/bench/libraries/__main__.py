"""Reads each case through the real chain, and scores it as whole, said or silent.

Run `python -m tests.bench.libraries [--show] [KIND or CASE...]`. It needs npm, and keeps the packages in
the system's temporary folder.
"""

import importlib
import json
import pkgutil
import sys
import tempfile
import time
from collections import Counter

from tests.bench import libraries
from tests.bench.libraries.case import score
from tests.support.chain import Chain


def cases(names):
    for module in pkgutil.iter_modules(libraries.__path__):
        if module.name not in ("__main__", "case"):
            for case in importlib.import_module(f"{libraries.__name__}.{module.name}").CASES:
                if not names or {module.name, case.name} & set(names):
                    yield case


def main(arguments):
    chosen = [(case, case.pages()) for case in cases([name for name in arguments if name != "--show"])]
    totals = Counter()
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        for case, pages in chosen:
            origin = f"https://{case.name}.test"
            for path, body in pages.items():
                (chain.site.route if callable(body) else chain.site.page)(origin + path, body)
            start = time.monotonic()
            record = json.loads(
                chain.cli("convert", "--browser", "--json", *case.options, origin + "/").stdout
            )
            result, detail = score(record, case.expect, case.reject)
            totals["named" if case.is_named else "other", result] += 1
            print(f"{case.name:24}{time.monotonic() - start:5.1f} s  {result:7}{detail[:200]}", flush=True)
            if "--show" in arguments:
                print(record.get("notes"), record.get("markdown", "")[:3000], sep="\n")
    print(", ".join(f"{group} {result}: {count}" for (group, result), count in sorted(totals.items())))
    return any(result == "silent" for _, result in totals)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
