"""Starting and stopping the real `undercup run`, pointed at a loopback Discord."""

import asyncio
import os
import signal
import sysconfig
from pathlib import Path

import pytest

from tests.wire.loopback import TOKEN
from tests.wire.rest import PATIENCE

UNDERCUP = Path(sysconfig.get_path("scripts"), "undercup")


class BotProcess:
    """Use as `async with BotProcess(discord, folder) as bot`, which kills what is left running.

    `settings` are environment variables; None unsets one. `command` swaps in another program.
    """

    def __init__(self, discord, folder, command=(UNDERCUP, "run"), **settings):
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "UNDERCUP_DATABASE_URL": f"sqlite+aiosqlite:///{folder / 'undercup.db'}",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
            **settings,
        }
        self.process = None
        self._discord = discord
        self._folder = folder
        self._command = command
        self._log = folder / f"bot-{id(self)}.log"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.process and self.process.returncode is None:
            await self.kill()

    @property
    def output(self):
        """Standard output and error of every run so far."""
        return self._log.read_text("utf-8") if self._log.exists() else ""

    async def launch(self, terminal=None):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("UNDERCUP_")}
        # The two addresses come last, so that no test can leave the bot pointing at Discord.
        environment = inherited | self.settings
        environment["UNDERCUP_DISCORD_API"] = self._discord.api_url
        environment["UNDERCUP_DISCORD_GATEWAY"] = self._discord.gateway.url
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self._folder,
                env={name: value for name, value in environment.items() if value is not None},
                stdin=terminal or asyncio.subprocess.DEVNULL,
                stdout=terminal or log,
                stderr=terminal or log,
                start_new_session=bool(terminal),  # or it would ask at the tester's own
            )

    async def start(self, shards=None):
        """Launch, and wait until it has connected that many shards: by default, all of them."""
        gateway = self._discord.gateway
        wanted = gateway.identifies + (shards or gateway.shards)
        await self.launch()
        connected = asyncio.create_task(self._discord.until(lambda: gateway.identifies >= wanted))
        exited = asyncio.create_task(self.process.wait())
        _, waiting = await asyncio.wait([connected, exited], return_when=asyncio.FIRST_COMPLETED)
        for task in waiting:
            task.cancel()
        assert gateway.identifies >= wanted, f"The bot did not connect:\n{self.output}"

    def limit(self, name, value):
        """Set one of Linux's limits on the running bot, such as `RLIMIT_NOFILE`."""
        resource = pytest.importorskip("resource")
        if not hasattr(resource, "prlimit"):
            pytest.skip("needs prlimit")
        kind = getattr(resource, name)
        resource.prlimit(self.process.pid, kind, (value, resource.getrlimit(kind)[1]))

    async def exit_status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return await self.exit_status()

    async def kill(self):
        self.process.kill()
        await self.exit_status()
