"""Each interface asks `doctor` why no browser can be reached."""

import asyncio

import pytest

from web2md.cli import commands
from web2md.core.errors import BridgeError
from web2md.mcp.tools import call_tool

URL = "http://127.0.0.1:1/"


@pytest.mark.parametrize(
    ("tool", "arguments"), [("agent_convert", {"url": URL}), ("agent_batch_convert", {"urls": [URL]})]
)
def test_a_tool_gives_the_diagnosis(patient, tool, arguments):
    with pytest.raises(BridgeError, match="nothing is installed") as caught:
        asyncio.run(call_tool(tool, arguments, print))
    assert str(caught.value) == patient.tool_error()


def test_the_command_line_gives_the_diagnosis(patient, capsys):
    assert commands.run(["convert", "--browser", URL]) == 1
    assert patient.tool_error() in capsys.readouterr().err
