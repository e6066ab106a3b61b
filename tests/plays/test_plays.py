"""Every play under this folder, and every page of the docs that holds one."""

import re
from pathlib import Path

import pytest

from tests.plays.pseudo import Shadow

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^ *```play *\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def play_on(page):
    """A page's play blocks with all else blanked, so that a failure names the page's own line."""
    parts = BLOCK.split(page)
    # The prose around each block gets one more line, for the opening fence.
    return "".join(
        part if index % 2 else "\n" * (part.count("\n") + 1) for index, part in enumerate(parts)
    )


def plays():
    for path in sorted(Path(__file__).parent.rglob("*.play")):
        yield pytest.param(path.read_text("utf-8"), id=f"{path.parent.name}/{path.name}")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        if (play := play_on(path.read_text("utf-8"))).strip():
            yield pytest.param(play, id=path.relative_to(ROOT).as_posix())


@pytest.mark.parametrize("play", list(plays()))
async def test_play(table, play, monkeypatch):
    shadow = Shadow(monkeypatch)
    assert await table.play(play), "the bot showed nothing"
    assert not (found := shadow.bypasses(play)), f"these words bypass the catalogue: {found}"


def test_a_page_keeps_its_line_numbers():
    page = "Title\n```play\nrestart\n```\nProse\n```sh\nls\n```\n```play\ndice: 1\n```\n"
    lines = play_on(page).split("\n")
    assert {n: line for n, line in enumerate(lines, 1) if line} == {3: "restart", 10: "dice: 1"}
