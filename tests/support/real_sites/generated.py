"""Starlette's manual as MkDocs Material and docsify present it. Needs pip and npm."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.real_sites.static import StaticSite

BUILT = Path(tempfile.gettempdir()) / "web2md-real-sites"
_DOCSIFY_PAGE = """<!doctype html><meta charset=utf-8><title>Starlette</title>
<link rel=stylesheet href="node_modules/docsify/lib/themes/vue.css">
<div id=app></div>
<script>window.$docsify = {name: "Starlette", loadSidebar: true, subMaxLevel: 2}</script>
<script src="node_modules/docsify/lib/docsify.min.js"></script>"""


def _run(*command):
    subprocess.run(command, check=True, cwd=BUILT)


def _python():
    python = BUILT / "venv/bin/python"
    if not python.with_name("mkdocs").exists():
        BUILT.mkdir(exist_ok=True)
        _run(sys.executable, "-m", "venv", "venv")
        _run(python, "-m", "pip", "install", "--quiet", "mkdocs==1.6.1", "mkdocs-material==9.8.3")
    return python


def manual():
    """The folder of the manual's Markdown files. Its mkdocs.yml lies beside it."""
    source = BUILT / "starlette-0.46.2"
    if not source.exists():
        package = ["--no-deps", "--no-binary", "starlette", "starlette==0.46.2"]
        _run(_python(), "-m", "pip", "download", "--quiet", *package)
        shutil.unpack_archive(f"{source}.tar.gz", BUILT)
    return source / "docs"


def material(name="material", features=()):
    root, folder, source = f"http://{name}.test/", BUILT / name, manual()
    if not (folder / "sitemap.xml").exists():
        # Without its plugin for API pages, which asks the internet.
        changes = {"INHERIT": "mkdocs.yml", "site_url": root, "plugins": ["search"], "strict": False}
        changes["theme"] = {"features": ["content.code.copy", "content.action.edit", *features]}
        settings = source.with_name(f"{name}.yml")
        settings.write_text(json.dumps(changes))
        _run(_python(), "-m", "mkdocs", "build", "--quiet", "-f", settings, "-d", folder)
    files = sorted(folder.rglob("index.html"))
    pages = {root + file.relative_to(folder).as_posix().removesuffix("index.html"): file for file in files}
    return StaticSite(root, folder, pages)


def material_instant():
    return material("material-instant", ["navigation.instant", "navigation.instant.prefetch"])


def docsify():
    root, folder, source = "http://docsify.test/", BUILT / "docsify", manual()
    if not (folder / "index.html").exists():
        shutil.copytree(source, folder, dirs_exist_ok=True)
        (folder / "index.md").rename(folder / "README.md")
        _run("npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, "docsify@4.13.1")
        menu = source.with_name("mkdocs.yml").read_text("utf-8").split("\nnav:\n")[1].split("\n\n")[0]
        menu = re.sub(r'- (.+): "(.+)"', r"- [\1](\2)", menu).replace("(index.md)", "(/)")
        (folder / "_sidebar.md").write_text(re.sub(r"(?m)^  |:$", "", menu), "utf-8")
        (folder / "index.html").write_text(_DOCSIFY_PAGE, "utf-8")
    files = sorted(source.glob("*.md"))
    return StaticSite(root, folder, {f"{root}#/{file.stem}".removesuffix("index"): file for file in files})
