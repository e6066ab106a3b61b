"""The hosting page's commands. Its settings, metrics, backups and installs are run elsewhere."""

import re
import shlex

from bot.cli import _parser
from tests.hosting.helpers import PAGE, ROOT, blocks


def test_every_command_on_the_page_parses():
    commands = re.findall(r"(?:^| )undercup (.*)", "".join(blocks("sh")), re.MULTILINE)
    handlers = {_parser().parse_args(shlex.split(command)).handler for command in commands}
    assert {h.partition(":")[2] for h in handlers} == {
        "service",
        "bestiary",
        "doctor",
        "backup",
        "restore",
        "copy_db",
    }


def test_every_make_target_and_compose_file_on_the_page_exists():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"`make ([\w-]+)", PAGE)) <= set(targets)
    assert set(re.findall(r"compose[\w.]*\.yaml", PAGE)) == {p.name for p in ROOT.glob("*.yaml")}
