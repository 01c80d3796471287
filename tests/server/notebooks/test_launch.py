"""Starting a kernel afresh, as where nothing can be forked."""

import subprocess
import sys

import pytest
from jupyter_client.provisioning import local_provisioner

from boxgames_core.server.notebooks.launch import Starter
from tests.serving import awaited


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
@pytest.mark.parametrize("has_own_group", [True, False])
def test_only_a_kernels_own_group_is_ever_killed(has_own_group, monkeypatch):
    with subprocess.Popen([sys.executable, "-c", ""], start_new_session=has_own_group) as process:
        monkeypatch.setattr(local_provisioner, "launch_kernel", lambda command: process)
        starter = Starter()
        awaited(starter.launch_kernel([]))
        assert starter.pgid == (process.pid if has_own_group else None)
