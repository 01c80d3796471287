from random import Random
from types import SimpleNamespace

import pytest

from boxgames_core.table import table


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Each test's tables get the same seeds in every run."""
    monkeypatch.setattr(table, "secrets", SimpleNamespace(randbits=Random(0).getrandbits))
