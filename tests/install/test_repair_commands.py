"""What the installer leaves for the popup to show, and that it mends what it should."""

import json
import shutil

import pytest

from web2md.install.browsers import manifest_in


def commands(computer):
    return json.loads((computer.home / "extension/.commands.json").read_bytes())


@pytest.mark.parametrize(
    ("system", "python"), [("linux", "python3"), ("macos", "python3"), ("windows", "py")]
)
def test_the_commands_name_the_installed_copy_and_outlast_an_upgrade(computer, system, python):
    computer.system = system
    computer.run()
    first = commands(computer)
    quote = '"' if system == "windows" else "'"  # the user's name has a space
    assert first["install"].endswith(f"install.py{quote}") and ".web2md" in first["install"]
    assert first["doctor"].startswith(f"{python} {quote}") and first["doctor"].endswith(" doctor")
    computer.release("2")
    computer.run()
    assert commands(computer) == first
    assert "Already up to date" in computer.run()


@pytest.mark.parametrize("system", ["linux", "macos"])
def test_a_plain_run_registers_again_in_each_data_folder_that_still_exists(computer, system):
    computer.system = system
    kept, gone = computer.user / "kept", computer.user / "gone"
    for folder in (kept, gone):
        computer.run("--user-data-dir", folder)
    shutil.rmtree(manifest_in(kept).parent)
    shutil.rmtree(gone)
    computer.run()
    assert manifest_in(kept).exists() and not gone.exists()
