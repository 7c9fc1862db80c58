"""What a case is, and how its reply is scored."""

import mimetypes
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.site import Reply

CACHE = Path(tempfile.gettempdir()) / "web2md-libraries"
ESBUILD = "esbuild@0.28.2"
STYLE = "<link rel=stylesheet href=/app.css>"


@dataclass
class Case:
    name: str
    packages: list  # as npm takes them, with versions
    body: str  # the page's HTML
    script: str  # bundled, as applications do, so that the library leaves no global; it may import CSS
    expect: list  # texts that a whole reply has, in this order
    reject: list = field(default_factory=list)  # texts that make a reply wrong, whatever its notes say
    files: dict = field(default_factory=dict)  # further replies by path; a Path names a file of a package
    options: list = field(default_factory=list)  # for `convert`, such as --expand
    is_named: bool = True  # whether the product was first written against this library

    def pages(self):
        folder = CACHE / self.name
        _install(folder, [ESBUILD, *self.packages])
        (folder / "entry.jsx").write_text(self.script, "utf-8")
        loaders = [
            f"--loader:.{kind}=dataurl" for kind in ("ttf", "woff", "woff2", "eot", "svg", "png", "gif")
        ]
        command = [folder / "node_modules/.bin/esbuild", "entry.jsx", "--bundle", "--minify", *loaders]
        subprocess.run([*command, "--outfile=app.js", "--log-level=error"], cwd=folder, check=True)
        (folder / "app.css").touch()
        head = f"<!doctype html><meta charset=utf-8><title>{self.name}</title>{STYLE}"
        files = {"/app.js": folder / "app.js", "/app.css": folder / "app.css", **self.files}
        replies = {
            path: _file(folder / "node_modules" / body) if isinstance(body, Path) else body
            for path, body in files.items()
        }
        return {"/": f"{head}{self.body}<script src=/app.js></script>", **replies}


def score(record, expect, reject=()):
    """whole, said (it lacks something, and says so) or silent; and what is amiss."""
    if "error" in record:
        return "said", record["error"]["message"]
    markdown, position = record["markdown"], 0
    not_read = " ".join(note for note in record["notes"] if note.startswith("Not read:"))
    if wrong := [text for text in reject if text in markdown]:
        return "silent", f"has {wrong[0]!r}"
    for text in expect:
        if (position := markdown.find(text, position)) < 0:
            return "said" if not_read else "silent", f"lacks {text[:60]!r}. {not_read}"
    return "whole", not_read


def _install(folder, packages):
    stamp = folder / "packages.txt"
    if not (stamp.exists() and stamp.read_text() == " ".join(packages)):
        folder.mkdir(parents=True, exist_ok=True)
        options = ["--silent", "--no-audit", "--no-fund", "--no-package-lock", "--legacy-peer-deps"]
        # No package's own script runs: some report their installation to their makers.
        subprocess.run(
            ["npm", "install", "--prefix", folder, "--ignore-scripts", *options, *packages], check=True
        )
        stamp.write_text(" ".join(packages))


def _file(path):
    return Reply(path.read_bytes(), type=f"{mimetypes.guess_type(path)[0]}; charset=utf-8")
