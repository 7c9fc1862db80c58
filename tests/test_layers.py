"""The shape of the source: which module may import which."""

import ast
import graphlib
import importlib.util
import re

import pytest

from tests.support.shared import ROOT

# From top to bottom. A package may import only from those below it.
LAYERS = [
    "cli",  # with no arguments, it starts the MCP server
    "mcp",
    "host",
    "doctor",
    "install",
    "service",
    "replies",
    "history",
    "sites",
    "sources",
    "relay",
    "convert",
    "config",
    "core",
    "text",
]
DEPTH = {f"web2md.{package}": depth for depth, package in enumerate(LAYERS)}
DEPTH["web2md"] = len(LAYERS)  # it holds only the version

JAVASCRIPT_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']+)["']""")


def python_imports(root):
    """Each module under root/web2md, with those of them that it imports anywhere in its text."""
    paths = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (root / "web2md").rglob("*.py")
    }
    graph = {}
    for module, path in paths.items():
        package = ".".join(path.relative_to(root).parts[:-1])
        imported = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{source}.{alias.name}" for alias in node.names]
                imported |= {name if name in paths else source for name in names}
        graph[module] = imported & paths.keys()
    return graph


def javascript_imports(root):
    folder = (root / "extension").resolve()
    return {
        path.relative_to(folder).as_posix(): {
            (path.parent / target).resolve().relative_to(folder).as_posix()
            for target in JAVASCRIPT_IMPORT.findall(path.read_text("utf-8"))
        }
        for path in folder.rglob("*.js")
    }


def layer_of(module):
    return ".".join(module.split(".")[:2])


def upward_imports(graph):
    return sorted(
        f"{module} imports {target}"
        for module, targets in graph.items()
        for target in targets
        if DEPTH[layer_of(target)] < DEPTH[layer_of(module)]
    )


def import_cycle(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1][::-1]
    return []


@pytest.fixture(scope="module")
def modules():
    return python_imports(ROOT)


def test_every_module_is_in_a_layer(modules):
    assert [path.name for path in (ROOT / "web2md").glob("*.py")] == ["__init__.py"]
    assert {layer_of(module) for module in modules} == set(DEPTH)


def test_imports_point_only_downward(modules):
    assert upward_imports(modules) == []


def test_no_modules_import_each_other_in_a_circle(modules):
    assert import_cycle(modules) == []


def test_no_scripts_of_the_extension_import_each_other_in_a_circle():
    assert import_cycle(javascript_imports(ROOT)) == []


def test_the_worker_and_the_extensions_pages_share_no_script():
    scripts = javascript_imports(ROOT)
    pairs = {(script.split("/")[0], target.split("/")[0]) for script in scripts for target in scripts[script]}
    assert ("worker", "worker") in pairs
    assert not {(folder, target) for folder, target in pairs if folder != target in ("worker", "ui")}


@pytest.mark.parametrize(
    "statement",
    [
        "import web2md.cli.show",
        "from web2md.cli import show",
        "def later():\n    from ..cli.show import name",
        "if TYPE_CHECKING:\n    from ..cli import show",
    ],
)
def test_the_checks_see_every_form_of_import(tmp_path, statement):
    for name, text in {"cli/show.py": "from ..core import urls", "core/urls.py": statement}.items():
        path = tmp_path / "web2md" / name
        path.parent.mkdir(parents=True)
        path.write_text(text)
    graph = python_imports(tmp_path)
    assert upward_imports(graph) == ["web2md.core.urls imports web2md.cli.show"]
    assert set(import_cycle(graph)) == {"web2md.core.urls", "web2md.cli.show"}
