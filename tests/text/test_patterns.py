"""A lazy pattern's faults would otherwise show only when a rare page first needs it."""

import importlib
import re

from tests.support.shared import ROOT
from web2md.text.patterns import _LazyPattern


def test_every_lazy_pattern_compiles_and_is_never_given_to_a_function_of_re():
    sources = {path: path.read_text("utf-8") for path in (ROOT / "web2md").rglob("*.py")}
    compiled = 0
    for path, source in sources.items():
        if "lazy_pattern(" not in source:
            continue
        module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for name, value in vars(module).items():
            if isinstance(value, _LazyPattern):
                compiled += value.groups >= 0
                assert not re.search(rf"\bre\.\w+\(\s*{name}[,)]", source), f"{path}: {name}"
    assert compiled > 20
