"""Every example in docs/notation.md is true."""

import re
from pathlib import Path

import pytest

from bot.cli import dice as shell
from bot.locales import SHELL
from rules.dice import Ambiguous, NotationError, parse, render
from rules.dice.odds import odds
from tests.rules.dice.helpers import rolled

PAGE = (Path(__file__).parents[3] / "docs" / "notation.md").read_text(encoding="utf-8")


def examples(heading):
    """Each example in the first column of the tables with this heading, with the other cells."""
    tables = re.findall(rf"^\| {re.escape(heading)} .*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    rows = [row.strip("| ").split(" | ") for table in tables for row in table.splitlines()]
    assert rows
    return [pytest.param(text, rest, id=text) for first, *rest in rows for text in code(first)]


def code(cell):
    return re.findall(r"`([^`]+)`", cell)


@pytest.mark.parametrize(("text", "cells"), examples("Type | Read as"))
def test_readings(text, cells):
    assert [parse(text).canonical] == code(cells[0])


@pytest.mark.parametrize(("text", "cells"), examples("Type | Faces"))
def test_results(text, cells):
    assert [SHELL.plain(render(rolled(text, *map(int, cells[0].split(",")))))] == code(cells[1])


@pytest.mark.parametrize(("text", "cells"), examples("Type | Offers"))
def test_questions(text, cells):
    with pytest.raises(Ambiguous) as question:
        parse(text)
    assert [reading.spelling for reading in question.value.readings] == code(cells[0])
    assert parse(text, dialect="roll20")


@pytest.mark.parametrize(("text", "cells"), examples("Refused"))
def test_refusals(text, cells):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert bool(refusal.value.spelling) == ("offered" in cells[0])


@pytest.mark.parametrize(("text", "cells"), examples("Odds of"))
def test_methods(text, cells):
    assert odds(parse(text)).exact == (cells == ["Exact"])


def test_the_odds_transcript(capsys):
    ((text, output),) = re.findall(r'\$ undercup odds "(.*?)"\n(.*?)```', PAGE, re.DOTALL)
    shell.odds(text, None, as_json=False)
    assert capsys.readouterr().out == output
