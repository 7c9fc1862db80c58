"""Opens a PDF that is encrypted with an empty password, as those are that only forbid editing or printing."""

from __future__ import annotations

import hashlib
from typing import Any, Callable

from .ciphers import aes_decrypt, aes_encrypt, rc4
from .syntax import Damaged, Locked

# What the standard pads a password with, and so the whole of an empty one.
_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")


class Cipher:
    def __init__(self, trailer: dict[str, Any], get: Callable[..., Any]) -> None:
        entries = get(trailer, "Encrypt", {})
        info = {key: get(entries, key) for key in entries}
        handler, revision = info.get("Filter"), info.get("R")
        if isinstance(handler, str) and handler != "Standard":
            raise Locked("a certificate" if "PubSec" in handler else "rights-management software")
        is_sound = all(isinstance(info.get(key), bytes) for key in "OU") and isinstance(info.get("P"), int)
        if not is_sound or revision not in (2, 3, 4, 5, 6):
            raise Damaged("its encryption cannot be made out")
        self._for_streams = self._for_strings = "V2"
        if info.get("V") in (4, 5):
            self._for_streams, self._for_strings = (
                get(get(info.get("CF"), str(info.get(key))), "CFM", "None") for key in ("StmF", "StrF")
            )
        identifier = next(iter(get(trailer, "ID", [])), b"")
        key = _sha_key(info) if revision >= 5 else _md5_key(info, identifier)
        if not key and (self._for_streams, self._for_strings) != ("None", "None"):
            raise Locked("a password")
        self._key = key

    def stream(self, number: int, generation: int, data: bytes) -> bytes:
        return self._decrypt(self._for_streams, number, generation, data)

    def string(self, number: int, generation: int, data: bytes) -> bytes:
        return self._decrypt(self._for_strings, number, generation, data)

    def _decrypt(self, method: str, number: int, generation: int, data: bytes) -> bytes:
        if method == "None":
            return data
        key = self._key
        if len(key) < 32:
            salt = number.to_bytes(8, "little")[:3] + generation.to_bytes(8, "little")[:2]
            key = _md5(key + salt + b"sAlT" * (method == "AESV2"))[: len(key) + 5]
        if method == "V2":
            return rc4(key, data)
        if len(key) not in (16, 32):
            raise Damaged("its encryption cannot be made out")
        plain = aes_decrypt(key, data[:16], data[16:])
        return plain[: -plain[-1]] if plain and 1 <= plain[-1] <= 16 else plain


def _md5(data: bytes) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()


def _md5_key(info: dict[str, Any], identifier: object) -> bytes:
    """The key of revisions 2 to 4; empty if the file has a password."""
    revision, bits = info["R"], 128 if info.get("V") == 4 else info.get("Length")
    size = bits // 8 if revision > 2 and isinstance(bits, int) and 40 <= bits <= 128 else 5
    identifier = identifier if isinstance(identifier, bytes) else b""
    seed = _PADDING + info["O"][:32] + (info["P"] & 0xFFFFFFFF).to_bytes(4, "little") + identifier
    key = _md5(seed + b"\xff" * 4 * (revision == 4 and info.get("EncryptMetadata") is False))[:size]
    if revision == 2:
        proof = rc4(key, _PADDING)
    else:
        for _ in range(50):
            key = _md5(key)[:size]
        proof = _md5(_PADDING + identifier)
        for turn in range(20):
            proof = rc4(bytes(byte ^ turn for byte in key), proof)
    return key if info["U"].startswith(proof) else b""


def _sha_key(info: dict[str, Any]) -> bytes:
    """The key of revisions 5 and 6; empty if the file has a password."""
    entry, wrapped = info["U"], info.get("UE")
    if not isinstance(wrapped, bytes) or _hash(entry[32:40], info["R"]) != entry[:32]:
        return b""
    return aes_decrypt(_hash(entry[40:48], info["R"]), bytes(16), wrapped[:32])


def _hash(salt: bytes, revision: int) -> bytes:
    """Algorithm 2.B of ISO 32000-2."""
    key, turn = hashlib.sha256(salt).digest(), 0
    while revision == 6:
        mixed = aes_encrypt(key[:16], key[16:32], key * 64)
        key = (hashlib.sha256, hashlib.sha384, hashlib.sha512)[sum(mixed[:16]) % 3](mixed).digest()
        turn += 1
        if turn >= 64 and mixed[-1] <= turn - 32:
            break
    return key[:32]
