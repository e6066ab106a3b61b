"""The `undercup` program. Each command imports only what it needs, so dice start at once."""

import argparse
import os
import re
import sys
from importlib import import_module

from bot.errors import HostError
from bot.locales import ENGLISH
from rules.errors import RuleError


def main() -> int:
    options = vars(_parser().parse_args(_arguments()))
    module, function = options.pop("handler").split(":")
    if words := options.get("expression"):
        options["expression"] = " ".join(map(str.strip, words))
    try:
        status: int = getattr(import_module(module), function)(**options)
    except (HostError, RuleError) as error:
        said = ENGLISH.plain(error.message) if isinstance(error, RuleError) else error
        print(said, file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        extra = {"simcord": "practice", "asyncpg": "postgres"}.get(error.name or "")
        if extra is None:
            raise
        print(f"This needs the {extra} extra: pip install '.[{extra}]'", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whatever was reading, such as `head`, has enough. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _arguments() -> list[str]:
    """In `roll d20 -1d4`, a space in front keeps argparse from taking the dice for an option."""
    words = sys.argv[1:]
    if words[:1] not in (["roll"], ["odds"]):
        return words
    return [f" {word}" if re.match(r"-(?:[0-9(]|d[0-9%f])", word, re.I) else word for word in words]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="undercup", description="A Discord dice and conflict bot."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: str, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(handler=handler)
        return sub

    run = command("run", "bot.cli.run:run", "Serve Discord.")
    run.add_argument("--log", metavar="FILE", dest="log_file", help="add all output to this file")
    practice = command("practice", "bot.practice.page:serve", "Try the bot with no token.")
    practice.add_argument("--port", type=int, help="on 127.0.0.1; any free one by default")
    play = command("play", "bot.practice.runner:main", "Run a play and print its transcript.")
    play.add_argument("path", metavar="FILE", help="- reads standard input")
    roll = command("roll", "bot.cli.dice:roll", "Roll dice.")
    roll.add_argument("--times", type=int, default=1, metavar="N")
    odds = command("odds", "bot.cli.dice:odds", "Work out the odds of a roll.")
    odds.add_argument("--versus", metavar="EXPR", help="a roll to beat")
    for dice in (roll, odds):
        dice.add_argument("expression", metavar="EXPR", nargs="+")
        dice.add_argument("--json", action="store_true", dest="as_json")
    command("doctor", "bot.cli.doctor:doctor", "Check the settings, the database and the token.")
    monsters = command("bestiary", "bot.cli.bestiary:bestiary", "Monsters for every server.")
    monsters.add_argument("action", choices=("add", "list", "remove"))
    monsters.add_argument("what", metavar="srd|FILE|NAME", nargs="?")
    service = command("service", "bot.cli.service:service", "Start the bot with the machine.")
    service.add_argument("action", choices=("install", "status", "remove"))
    backup = command("backup", "bot.cli.data:backup", "Back up the database, even while in use.")
    backup.add_argument("path", metavar="FILE", help="a new file, or a folder for a dated one")
    restore = command("restore", "bot.cli.data:restore", "Put a backup in place.")
    restore.add_argument("path", metavar="FILE")
    copy = command("copy-db", "bot.cli.data:copy_db", "Copy everything to an empty database.")
    copy.add_argument("url", metavar="URL", help="postgresql://USER:PASSWORD@HOST/DATABASE")
    return parser
