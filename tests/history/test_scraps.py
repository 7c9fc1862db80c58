"""Which of the bytes that SQLite leaves in a page's unused space may stay."""

import random
import struct

import pytest

from tests.support.history import save
from web2md.history import History, index, scraps


def cell(number, words):
    """A row of `terms` as SQLite stores it. The words must start alike, to be in one bucket."""
    ((bucket, hashes),) = index.rows_for(words, "").items()

    def varint(value):
        return bytes([0x80 | value >> 7, value & 0x7F] if value > 0x7F else [value])

    types = b"\1\2" + varint(12 + 2 * len(hashes))
    record = bytes([1 + len(types)]) + types + struct.pack(">BH", bucket, number) + hashes
    return varint(len(record)) + record


def overwritten(generator, gap, length):
    """By cell pointers that the page no longer uses."""
    pointers = b"".join(struct.pack(">H", generator.randrange(8, 4096)) for _ in range(length // 2))
    return pointers + gap[len(pointers) :]


@pytest.mark.parametrize("only_number", [700, None])
@pytest.mark.parametrize("words", [1, 3, 12])
def test_a_copy_that_lost_any_part_of_its_start_is_wiped(only_number, words):
    generator, may_stay = random.Random(words), scraps._test_for_terms(only_number)
    doomed = cell(700, " ".join(f"zo{letter}qq" for letter in "bcdfghjklmnp"[:words]))
    for after in (b"", bytes(50), cell(701, "zone zoom zoo zoned zodiac zombie zonal")):
        for before in range(12):
            for length in range(0, before + len(doomed), 2):
                gap = overwritten(generator, bytes(before) + doomed + after, length)
                assert b"qq" not in gap[length:] or not may_stay(gap), gap


def test_a_whole_copy_of_another_entrys_row_stays():
    generator, may_stay = random.Random(1), scraps._test_for_terms(700)
    other = cell(701, "zone zoom zoo zoned zodiac zombie zonal")
    for before in range(20):
        assert may_stay(overwritten(generator, bytes(before) + other, before))


def test_old_offsets_stay_and_text_does_not():
    offsets = struct.pack(">3H", 0x0FFF, 0x0175, 0x0A41)
    assert scraps._has_only_offsets(offsets + bytes(301) + offsets)
    for text in ("ab", "é", "梨"):
        assert not scraps._has_only_offsets(offsets + bytes(301) + text.encode())


def test_a_first_deletion_writes_few_pages_of_other_entries(home):
    generator = random.Random(1)
    words = ["".join(generator.choices("etaoinshrdlucm", k=6)) for _ in range(5000)]
    ids = [save(" ".join(generator.choices(words, k=1200))).document.id for _ in range(300)]
    before = (home / "history.db").read_bytes()
    History().delete(ids[0])
    after = (home / "history.db").read_bytes()
    changed = [before[n : n + 4096] != after[n : n + 4096] for n in range(0, len(before), 4096)]
    assert sum(changed) < len(changed) / 10
