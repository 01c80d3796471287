"""Starts kernels: forked from one prepared process on Linux, afresh elsewhere.

Forked kernels start several times faster and share most of their memory. Windows cannot fork, and
macOS's system libraries do not survive it.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from typing import Any

import psutil
import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels import kernelmanager
from traitlets import Type

from boxgames_core.server.notebooks import forking, kernel

FORKS = forking.FORKS


class ThisPython(KernelSpecManager):
    """Whatever kernels are installed, ours run in the server's own Python."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", kernel.__name__, "{connection_file}"]
        return KernelSpec(argv=command, display_name="Boxgames", language="python")


class Original:
    """The server's end of the line to a kernel that others are copied from: see `forked`."""

    def __init__(self) -> None:
        self._line, self.far_end = multiprocessing.Pipe()
        self._one_at_a_time = asyncio.Lock()

    async def retire(self, seeded: bool) -> str | None:
        """Once it has run its notebook. Gives what stands in the way of copies, if anything."""
        obstacle: str | None = await self._ask(seeded)
        return obstacle

    async def copy(self, connection_file: str) -> "_Copy":
        return _Copy(await self._ask(connection_file))

    async def _ask(self, question: object) -> Any:
        async with self._one_at_a_time:
            self._line.send(question)
            return await asyncio.to_thread(self._line.recv)


class _Copy:
    """As much of a `multiprocessing.Process` as a `Forker` needs."""

    def __init__(self, pid: int) -> None:
        self.pid, self._process = pid, psutil.Process(pid)

    @property
    def exitcode(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def close(self) -> None:
        pass


class Forker(LocalProvisioner):
    """Takes the ports and the connection file from Jupyter's own, and forks the process itself.

    `start_kernel` may be given an `Original`: as `original` to start it, as `copy_of` to copy it.
    """

    _child: Any = None
    _one_at_a_time = asyncio.Lock()

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        if original := kwargs.get("copy_of"):
            self._child = await original.copy(cmd[-1])
            return self.connection_info
        context: Any = multiprocessing.get_context("forkserver")
        server = kwargs["original"].far_end if "original" in kwargs else None
        arguments = cmd[-1], kwargs["cwd"], kwargs["env"], server
        child = context.Process(target=kernel.run_forked, args=arguments)
        async with self._one_at_a_time:
            await asyncio.to_thread(child.start)  # The first waits for the preloading.
        if server:
            server.close()
        self._child = child
        return self.connection_info

    @property
    def has_process(self) -> bool:
        return self._child is not None

    async def poll(self) -> int | None:
        return self._child.exitcode if self._child else 0

    async def wait(self) -> int | None:
        while (status := await self.poll()) is None:
            await asyncio.sleep(0.1)
        async with self._one_at_a_time:  # A start looks at all other children, from its thread.
            if self._child:
                self._child.close()  # Or its pipes stay open until the garbage is collected.
            self._child = None
        return status

    async def send_signal(self, signum: int) -> None:
        if sys.platform != "win32" and await self.poll() is None:
            for send in (os.killpg, os.kill):  # At the very start, it has no group yet.
                with suppress(ProcessLookupError):
                    return send(self._child.pid, signum)
        return None

    async def kill(self, restart: bool = False) -> None:
        if sys.platform != "win32":
            await self.send_signal(signal.SIGKILL)

    terminate = kill


class Starter(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        """A Ctrl-C can end the process while it is still in our group, which Jupyter would kill."""
        connection = await super().launch_kernel(cmd, **kwargs)
        if self.pgid != self.pid:
            self.pgid = None
        return connection


class Shell(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        """Sending swallows ZeroMQ's signal that a reply is there, so we look again.

        Or a busy machine would wait for ever on a cell with an `Output` widget, such as `interact`.
        """
        super().send(msg)
        self.socket.get(zmq.EVENTS)


class Client(AsyncKernelClient):
    shell_channel_class = Type(Shell)


class Kernel(kernelmanager.ServerKernelManager):
    traceback_replacement_message = ""  # Jupyter's websocket looks for it here.

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.autorestart = False  # A restarted kernel has no widgets. The page asks for a new run.
        self.provisioner = (Forker if FORKS else Starter)(kernel_spec=self.kernel_spec, parent=self)


class Kernels(kernelmanager.AsyncMappingKernelManager):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        forking.prepare()

    def start_watching_activity(self, kernel_id: str) -> None:
        """Jupyter would open a socket to read each message again, and see if the kernel is idle."""
        started: Any = self.get_kernel(kernel_id)
        started.execution_state = "idle"
