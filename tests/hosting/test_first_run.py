"""`undercup run` at a terminal, with no token."""

import asyncio
import os
import signal

import pytest

from bot.settings import bare_token
from tests.hosting.helpers import free_port
from tests.wire.loopback import TOKEN

pty = pytest.importorskip("pty")
CTRL_V = "\x16" * 2  # A POSIX terminal takes the first as an escape.


class Terminal:
    def __init__(self):
        self.screen = ""
        self._ours, self.theirs = pty.openpty()
        asyncio.get_running_loop().add_reader(self._ours, self._read)

    def _read(self):
        self.screen += os.read(self._ours, 4096).decode()

    async def shows(self, text, times=1):
        async with asyncio.timeout(60):
            while self.screen.count(text) < times:
                await asyncio.sleep(0.02)

    async def paste(self, *answers):
        for count, answer in enumerate(answers, 1):
            await self.shows("Token: ", count)
            self.enter(answer)

    def enter(self, answer):
        os.write(self._ours, answer.encode() + b"\n")

    def close(self):
        asyncio.get_running_loop().remove_reader(self._ours)
        os.close(self._ours)
        os.close(self.theirs)


@pytest.fixture
async def terminal(bot, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o700)
    bot.settings |= {"DISCORD_TOKEN": None, "BROWSER": str(browser)}
    # Nothing listens there, so the download fails without leaving this machine.
    bot.settings |= {"https_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": "127.0.0.1"}
    terminal = Terminal()
    yield terminal
    print(terminal.screen)
    terminal.close()


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "config" / "undercup" / "token.env"


@pytest.mark.sqlite
async def test_it_names_each_mistake_and_keeps_the_right_token(discord, bot, terminal, kept):
    await bot.launch(terminal.theirs)
    await terminal.paste("s3cr3t_-" * 4, "1" * 19, "", "not.the.token", CTRL_V, f" “Bot {TOKEN}” ")
    await terminal.shows("[Y/n]")
    terminal.enter("")
    await terminal.shows("The bot starts without them")
    await discord.until(lambda: discord.gateway.identifies)
    await terminal.shows("integration_type=1")
    for told in ("Client Secret", "Application ID", "Nothing was pasted", "refused that token"):
        assert told in terminal.screen
    assert "Right-click to paste" in terminal.screen
    assert "urlopen" not in terminal.screen
    assert "discord.com/developers" in terminal.screen
    assert "oauth2/authorize?client_id=1000" in (kept.parents[2] / "opened").read_text()
    assert not any(pasted in terminal.screen for pasted in (TOKEN, "s3cr3t", "not.the.token"))
    assert kept.stat().st_mode & 0o777 == 0o600
    assert await bot.stop() == 0

    await bot.start()
    assert "42" in (await discord.slash(discord.seat("ana"), "roll", dice="2d1+40")).original.text


@pytest.mark.sqlite
async def test_a_kept_token_that_was_reset_is_asked_for_again(discord, bot, terminal, kept):
    kept.parent.mkdir(parents=True)
    kept.write_text("DISCORD_TOKEN=an.old.token\r\n", "utf-8-sig")  # As Notepad may save it.
    await bot.launch(terminal.theirs)
    await terminal.paste(TOKEN)
    await discord.until(lambda: discord.gateway.identifies)
    assert "no longer takes" in terminal.screen
    assert kept.read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@pytest.mark.sqlite
async def test_a_first_run_that_was_cut_short_is_finished_once(discord, bot, terminal, tmp_path):
    await bot.launch(terminal.theirs)
    await terminal.paste(TOKEN)
    await terminal.shows("[Y/n]")
    bot.process.send_signal(signal.SIGINT)
    assert await bot.exit_status() == 130

    await bot.launch(terminal.theirs)
    await terminal.shows("[Y/n]", 2)
    terminal.enter("n")
    await discord.until(lambda: discord.gateway.identifies)
    assert (tmp_path / "opened").exists()
    assert await bot.stop() == 0

    await bot.launch(terminal.theirs)
    await discord.until(lambda: discord.gateway.identifies == 2)
    assert (terminal.screen.count("Token: "), terminal.screen.count("[Y/n]")) == (1, 2)


@pytest.mark.parametrize(
    "pasted", ["bot\xa0{}", "\ufeff{}\u200b", "`{}`", "DISCORD_TOKEN = 'Bot {}'", "\t‘{}’\r"]
)
def test_what_is_copied_along_with_a_token_is_dropped(pasted):
    assert bare_token(pasted.format("Bot.t-k_n")) == "Bot.t-k_n"
