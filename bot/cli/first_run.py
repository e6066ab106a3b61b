"""At a terminal with no token that works: ask for one, check it and keep it."""

import asyncio
import re
import sys
import webbrowser
from getpass import getpass

import discord

from bot.app import invite_link
from bot.cli.bestiary import bestiary
from bot.errors import HostError
from bot.settings import PORTAL, Settings, bare_token, keep_token, kept_token, token_file
from bot.store.urls import file_of, parse_url

WHERE = f"""\
Undercup needs a bot token from Discord, once.
  1. Open {PORTAL} and press New Application.
  2. Under Bot, press Reset Token, then Copy.
  3. Paste it here and press Enter. It stays hidden as you paste.
To try the bot with no token, press Ctrl+C and run: undercup practice"""
_STAYING_UP = """\
The bot runs while this window is open, and Ctrl+C stops it.
To have it start with the machine instead, stop it and run: undercup service install"""
_ITS_PLACE = "The token is under Bot: press Reset Token."
_CTRL_V = "\x16"
_TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")
_LOOKALIKES = {
    r"\d{17,20}": "That is the Application ID",
    r"[0-9a-f]{64}": "That is the Public Key",
    r"[\w-]{32}": "That is the Client Secret",
}


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def guide(settings: Settings) -> None:
    """A token from the environment or `.env` is the host's own to mend, and is never replaced."""
    if settings.token is None:
        _welcome(_ask_for_token())
    elif (token := settings.need_token()) == kept_token():
        database = file_of(parse_url(settings.database_url))
        if not (application := asyncio.run(_application(token))):
            print("Discord no longer takes the token that was kept. It may have been reset.")
            _ask_for_token()
        elif database and not database.exists():  # The first run was cut short.
            _welcome(application)


def _ask_for_token() -> int:
    """Returns the application's id."""
    print(WHERE)
    while True:
        try:
            typed = getpass("Token: ")
        except EOFError:
            raise HostError("No token was given, so nothing was kept.") from None
        token = bare_token(typed)
        if typed == _CTRL_V:
            print("Ctrl+V does not paste in this window. Right-click to paste.")
        elif mistake := _mistake(token):
            print(f"{mistake}. {_ITS_PLACE}")
        elif application := asyncio.run(_application(token)):
            keep_token(token)
            print(f"That works. It is kept in {token_file()}")
            return application
        else:
            print(f"Discord refused that token. {_ITS_PLACE}")


def _welcome(application: int) -> None:
    _offer_monsters()
    _invite(application)
    print(_STAYING_UP)


def _offer_monsters() -> None:
    try:
        answer = input("Download the 330 monsters of the open 5e rules (the SRD)? [Y/n] ")
        if not answer.strip().casefold().startswith("n"):
            bestiary("add", "srd")
    except (HostError, EOFError) as error:
        print(f"{error}\nThe bot starts without them. Later, run: undercup bestiary add srd")


def _invite(application: int) -> None:
    # With no desktop, Python would pick a text browser, and that would take over the terminal.
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if browser.basename not in _TEXT_BROWSERS:
        browser.open(invite_link(application))


def _mistake(token: str) -> str:
    if not token:
        return "Nothing was pasted"
    for shape, name in _LOOKALIKES.items():
        if re.fullmatch(shape, token, re.ASCII):
            return f"{name}, not the token"
    return "" if re.fullmatch(r"[\w.-]+", token, re.ASCII) else "That is not a token"


async def _application(token: str) -> int | None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            return None
        return client.application_id
