from web2md.text.size import size_of


def test_plain_prose_gets_the_whole_budget():
    assert size_of(prose := "The orchard is pruned in late winter, while it rests. " * 99) == len(prose)
