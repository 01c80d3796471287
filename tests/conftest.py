import json
import os
import tempfile
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from tests.installing import install_fifth_game

# Tests run side by side, and BLAS threads that wait for a busy core are slower than none.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# No test may keep a class in the user's own data folder.
_DATA = tempfile.TemporaryDirectory(prefix="boxgames-data-", ignore_cleanup_errors=True)
os.environ["BOXGAMES_DATA"] = _DATA.name

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def luck():
    """Where tables get their seeds, so that each run plays the same games."""
    rng = Random(0)
    with patch("boxgames_core.table.table.secrets", SimpleNamespace(randbits=rng.getrandbits)):
        yield rng


@pytest.fixture(autouse=True)
def same_luck(luck):
    luck.seed(0)


@pytest.fixture(scope="session")
def shared(pytestconfig):
    """The folder beside the checkout. Tests skip without it, and fail if it lacks their file."""
    folder = pytestconfig.rootpath.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs shared/ beside the checkout")
    return folder


@pytest.fixture(scope="session")
def reference(shared):
    """Answers from other programs: rows for .jsonl, data for .json, else the path."""

    def load(name):
        path = shared / "reference" / name
        assert path.exists(), f"shared/reference lacks {name}"
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        return json.loads(path.read_text(encoding="utf-8")) if path.suffix == ".json" else path

    return load


@pytest.fixture(scope="session")
def fifth_game(tmp_path_factory):
    """A folder into which pip has installed tests/fifth_game."""
    return install_fifth_game(tmp_path_factory.mktemp("packages"))
