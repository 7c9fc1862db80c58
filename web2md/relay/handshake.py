"""Both ends of the challenge that opens every TCP connection."""

from __future__ import annotations

import contextlib
import hmac
import os
import re
from asyncio import StreamReader, StreamWriter

from ..config.home import home_dir
from ..core.errors import BridgeError
from ..core.limits import MAX_HANDSHAKE_FRAME
from . import frames
from .frames import FrameError, Message

_HEX = re.compile(r"[0-9a-f]{32,128}")


def read_secret() -> bytes:
    path = home_dir() / "secret"
    with contextlib.suppress(OSError):
        if len(secret := path.read_bytes().strip()) >= 32:
            return secret
    step = "Delete it, and reload the extension at chrome://extensions: the host then writes a new one."
    raise BridgeError("agent_connection", f"{path} is missing or damaged", step)


async def admit(reader: StreamReader, writer: StreamWriter, port: int, about: Message) -> None:
    """The host's side: returns only if the client knows the secret."""
    secret, ours = read_secret(), os.urandom(16).hex()
    theirs = _hex_field(await frames.receive(reader, MAX_HANDSHAKE_FRAME), "nonce")
    writer.write(frames.encode({**about, "nonce": ours, "proof": _proof(secret, "host", port, theirs, ours)}))
    _verify(await frames.receive(reader, MAX_HANDSHAKE_FRAME), _proof(secret, "client", port, theirs, ours))


async def join(reader: StreamReader, writer: StreamWriter, port: int, secret: bytes) -> Message:
    """The client's side: returns what the host says of itself, only if it knows the secret."""
    ours = os.urandom(16).hex()
    writer.write(frames.encode({"nonce": ours}))
    about = await frames.receive(reader, MAX_HANDSHAKE_FRAME) or {}
    theirs = _hex_field(about, "nonce")
    _verify(about, _proof(secret, "host", port, ours, theirs))
    writer.write(frames.encode({"proof": _proof(secret, "client", port, ours, theirs)}))
    return about


def _proof(secret: bytes, role: str, port: int, client_nonce: str, host_nonce: str) -> str:
    return hmac.digest(secret, f"{role}:{port}:{client_nonce}:{host_nonce}".encode(), "sha256").hex()


def _verify(message: Message | None, expected: str) -> None:
    if not hmac.compare_digest(_hex_field(message, "proof"), expected):
        raise FrameError("the peer does not know the secret")


def _hex_field(message: Message | None, name: str) -> str:
    value = (message or {}).get(name)
    if not isinstance(value, str) or not _HEX.fullmatch(value):
        raise FrameError(f"the peer sent no {name}")
    return value
