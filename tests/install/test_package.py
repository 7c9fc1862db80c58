"""What pip installs, used outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.mcp_client import McpClient
from tests.support.shared import ROOT
from tests.support.site import article
from web2md.install import runtime

pytestmark = pytest.mark.package


def run(*command, **options):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a fresh repository, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("package") / "repository"
    litter = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "build", "*.egg-info", "tests")
    shutil.copytree(ROOT, folder, ignore=litter)
    shutil.copy(ROOT / ".gitignore", folder)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *arguments)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_command_does_everything_and_its_install_outlives_the_venv(repository, origin, tmp_path):
    venv, user = tmp_path / "venv", tmp_path / "山田 home"
    user.mkdir()
    run(sys.executable, "-m", "venv", venv)
    if origin == "wheel":
        run(venv / "bin/pip", "wheel", "--wheel-dir", tmp_path, repository)
        run(venv / "bin/pip", "install", "--no-index", *tmp_path.glob("*.whl"))
    else:
        run(venv / "bin/pip", "install", f"git+{repository.as_uri()}")
    assert run(venv / "bin/pip", "freeze").count("\n") == 1

    outside = {"env": {"HOME": str(user)}, "cwd": user}
    command, home = venv / "bin/web2md-bridge", user / ".web2md"
    page = tmp_path / "page.html"
    page.write_text(article("Pruning"))
    assert "The orchard is pruned" in run(command, "convert", page, **outside)
    assert run(command, "install", "--help", **outside).startswith("usage: web2md-bridge install")
    run(command, "install", "--admin-kit", tmp_path / "kit", **outside)
    assert "web2md-bridge install --system" in (tmp_path / "kit/README.txt").read_text("utf-8")
    assert_serves_mcp([command], user)

    output = run(command, "install", "--client", "cursor", **outside)
    assert str(venv) not in output
    assert "Already up to date" in run(command, "install", **outside)
    for part in runtime.PARTS:
        assert runtime.read_part(home, part) == runtime.read_part(repository, part) != {}

    shutil.rmtree(venv)
    entry = json.loads((user / ".cursor/mcp.json").read_bytes())["mcpServers"]["web2md-agent"]
    assert "The orchard is pruned" in run(entry["command"], *entry["args"], "convert", page, **outside)
    assert_serves_mcp([entry["command"], *entry["args"]], user)
    run(home / "nm_host.sh", **outside)
    run(entry["command"], home / "install.py", "--uninstall", "--purge", **outside)
    assert not os.listdir(user)


def assert_serves_mcp(command, user):
    client = McpClient(command, {"HOME": str(user)})
    try:
        assert not client.initialize().call("search_history").is_error
    finally:
        client.close()
