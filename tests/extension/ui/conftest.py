import pytest

from tests.support.chain import Chain
from web2md.history import History


@pytest.fixture(scope="module")
def chain(chromium, tmp_path_factory):
    """Apart from the other tests' chain, which must never be paused, or have its history cleared."""
    with Chain(tmp_path_factory.mktemp("ui")) as running:
        yield running


@pytest.fixture
def history(home, chain, monkeypatch):
    """The chain's history, emptied."""
    monkeypatch.setenv("WEB2MD_HOME", str(chain.home))
    History().clear()
    return History()
