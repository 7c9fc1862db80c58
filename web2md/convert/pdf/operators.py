"""Splits a content stream into operators. Operands stay as bytes, since most are never needed."""

from __future__ import annotations

import re

from ...text.patterns import lazy_pattern

_NESTING = 6  # of brackets within a string


def _string_body(depth: int) -> bytes:
    if not depth:
        return rb"(?:[^\\)]+|\\.)*"
    return rb"[^\\()]*(?:(?:\\.|\(" + _string_body(depth - 1) + rb"\)?)[^\\()]*)*"


# Every closing mark is optional, so no pattern here can fail late and backtrack.
_STRING = _string_body(_NESTING)
_PLAIN = rb"[-+.0-9\s\0\[\]>]*"
_INLINE_IMAGE = rb"BI(?=[\s/]).*?(?:ID\s.*?(?:[\s>\0]EI(?=\s[\s!-~]{8}|[\s!-~]{0,8}\Z)|\Z)|\Z)"
OPERATION = lazy_pattern(
    rb"(%s(?:(?:\(%s\)?|/[^\s\0()<>\[\]/%%]*|<<|<[^>]*|true|false|null)%s)*)" % (_PLAIN, _STRING, _PLAIN)
    + rb"(%s|d[01]|[A-Za-z]+\*?|%%[^\r\n]*|.|\Z)" % _INLINE_IMAGE,
    re.DOTALL,
)
# A string, a hexadecimal string or a number; a string comes with its opening mark, so is never empty.
SHOWN = lazy_pattern(rb"(\(%s)\)?|(<[^>]*)|([-+]?(?:\d+\.?\d*|\.\d+))" % _STRING, re.DOTALL)
_NUMBER = lazy_pattern(rb"-?(?:\d+\.?\d*|\.\d+)")
NAME = lazy_pattern(rb"/[^\s\0()<>\[\]/%]*")


def numbers(operands: bytes) -> list[float]:
    try:
        return list(map(float, operands.split()))
    except ValueError:
        return list(map(float, _NUMBER.findall(NAME.sub(b" ", operands))))
