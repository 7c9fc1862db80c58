"""RC4 and AES in CBC mode, which the standard library lacks. They open PDFs, and protect nothing."""

from __future__ import annotations

import struct
from functools import cache


def rc4(key: bytes, data: bytes) -> bytes:
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) & 255
        state[i], state[j] = state[j], state[i]
    result, i, j = bytearray(), 0, 0
    for byte in data:
        i = (i + 1) & 255
        j = (j + state[i]) & 255
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) & 255])
    return bytes(result)


def _times(byte: int, factor: int) -> int:
    """Multiplication in AES's field."""
    product = 0
    while factor:
        product ^= byte * (factor & 1)
        byte, factor = byte << 1 ^ 0x11B * (byte >> 7), factor >> 1
    return product


@cache
def _products(factor: int) -> bytes:
    return bytes(_times(byte, factor) for byte in range(256))


@cache
def _substitution() -> bytes:
    powers = [1]
    for _ in range(254):
        powers.append(_times(powers[-1], 3))
    box = bytearray([0x63] * 256)
    for exponent, byte in enumerate(powers):
        inverse = powers[-exponent]
        spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
        box[byte] ^= (spread ^ spread >> 8) & 255
    return bytes(box)


def _round_keys(key: bytes) -> list[bytes]:
    words, size, constant = [key[at : at + 4] for at in range(0, len(key), 4)], len(key) // 4, 1
    for index in range(size, 4 * (size + 7)):
        word = words[-1]
        if index % size == 0:
            word = _xor((word[1:] + word[:1]).translate(_substitution()), bytes([constant, 0, 0, 0]))
            constant = _times(constant, 2)
        elif index % size == 4:
            word = word.translate(_substitution())
        words.append(_xor(word, words[-size]))
    return [b"".join(words[at : at + 4]) for at in range(0, len(words), 4)]


def _xor(*parts: bytes | bytearray) -> bytes:
    total = 0
    for part in parts:
        total ^= int.from_bytes(part, "big")
    return total.to_bytes(len(parts[0]), "big")


def aes_decrypt(key: bytes, vector: bytes, data: bytes) -> bytes:
    """Takes each step for all blocks at once, so that Python loops over the rounds alone."""
    blocks = len(data) // 16
    data, keys = data[: blocks * 16], _round_keys(key)
    inverse = bytes.maketrans(_substitution(), bytes(range(256)))
    state = _xor(data, keys.pop() * blocks)
    moved = bytearray(len(data))
    while keys:
        for at in range(16):
            moved[at * 5 % 16 :: 16] = state[at::16]
        state = _xor(moved.translate(inverse), keys.pop() * blocks)
        if keys:
            terms = []
            for shift, factor in enumerate((14, 11, 13, 9)):
                for row in range(4):
                    moved[row::4] = state[(row + shift) % 4 :: 4]
                terms.append(moved.translate(_products(factor)))
            state = _xor(*terms)
    return _xor(state, (vector + data)[: len(data)])


@cache
def _round_tables() -> list[list[int]]:
    """What each byte of a block adds to the next round's block: sixteen tables, then the last round's."""
    tables = []
    for factors in ((2, 1, 1, 3), (1, 0, 0, 0)):
        for at in range(16):
            row, column = at % 4, at * 13 % 16 // 4
            turned = [_products(factors[(index - row) % 4]) for index in range(4)]
            words = (bytes(products[byte] for products in turned) for byte in _substitution())
            tables.append([struct.unpack(">I", word)[0] << 32 * (3 - column) for word in words])
    return tables


def aes_encrypt(key: bytes, vector: bytes, data: bytes) -> bytes:
    first, *keys = (int.from_bytes(part, "big") for part in _round_keys(key))
    tables = _round_tables()
    rounds = [(part, tables[:16]) for part in keys[:-1]] + [(keys[-1], tables[16:])]
    result, state = bytearray(), int.from_bytes(vector, "big")
    for at in range(0, len(data), 16):
        state ^= int.from_bytes(data[at : at + 16], "big") ^ first
        for part, lookups in rounds:
            block, state = state.to_bytes(16, "big"), part
            for table, byte in zip(lookups, block):
                state ^= table[byte]
        result += state.to_bytes(16, "big")
    return bytes(result)
