"""The quick test that spares a search most of a long page."""

import random

from web2md.text.terms import _PLAIN_FORMS, normalized, sieve_for, terms_of, tokens_of

PIECES = "a e s es ed ing ion ly ment at if icat l t r y car A B V v 1 2 - . _ :: / ß İ É Σ ж ²"


def test_the_sieve_passes_every_text_that_has_the_term():
    rng = random.Random(1)
    made_up = (
        "".join(rng.choices([*PIECES.split(), "x" * 19, "ran"], k=rng.randint(1, 6))) for _ in range(1500)
    )
    for text in map(normalized, [*made_up, *_PLAIN_FORMS, "Wo-men", "theChildren", "caring", "cities"]):
        for term in {term for token in tokens_of(text) for term in terms_of(token)}:
            assert sieve_for([term])(text), (text, term)
            assert sieve_for([term[: rng.randint(1, len(term))]])(text), (text, term)


def test_the_sieve_stops_a_text_that_is_unlike_the_terms():
    assert not sieve_for(["pear", "ord-777"])("Plums of ORD-778")
