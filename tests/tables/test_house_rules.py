"""What holds for every house rule of the four games."""

from pathlib import Path

import pytest

from rules.state.formula_rules import FormulaRule, SheetRule
from rules.state.ruleset import GAMES
from tests.tables.fights import fight
from tests.tables.monkey import Monkey

FOUR = ("anima-prime", "astro-inferno", "contingency", "flagstone")
DOCS = Path(__file__).parents[2] / "docs" / "games"

pytestmark = pytest.mark.parametrize("game", FOUR)


def formulas(game):
    return [rule for rule in GAMES[game].house_rules if isinstance(rule, FormulaRule)]


def test_each_default_is_a_setting_and_is_on_the_games_page(game):
    page = (DOCS / f"{game}.md").read_text()
    for rule in GAMES[game].house_rules:
        assert rule.read(rule.default) == rule.default
        assert f"`{rule.name}`" in page
        assert len(rule.about.id) <= 100
        if isinstance(rule, SheetRule):
            assert rule.blank().pasted(rule.default, form=True).numbers() == rule.blank().numbers()
        else:
            assert f"`{rule.default}`" in page


def test_no_name_is_mistaken_for_notation(game):
    for rule in formulas(game):
        for name in rule.names:
            for text in (name, f"2 - {name} // 3 * 2"):
                assert rule.formula(text).names == [name]


@pytest.mark.parametrize("extreme", ["0 - 999 * ({})", "999 * ({})"])
async def test_play_goes_on_under_the_wildest_formulas(table, game, extreme):
    await table.play(fight(game))
    for rule in formulas(game):
        value = extreme.format(" + ".join(list(rule.names)[:3]))
        await table.play(f"gm: /campaign rule name:{rule.name} value:{value}\nexpect: → {value}")
    monkey = Monkey(table, game, extreme)
    for step in range(40):
        await monkey.act(("gm", "ana")[step % 2], avoid=("campaign", "privacy", "House"))
    assert "Campaign" in await table.play("gm: /campaign list")


async def test_each_rules_form_takes_back_what_it_shows(table, game):
    await table.play(fight(game))
    for rule in GAMES[game].house_rules:
        await table.play(f"""
            gm: /campaign show
            gm: [House rules]
            gm: [{rule.topic.label.id}]
            gm: [{rule.name}:]
            gm: {{{rule.default}}}
            expect: House rule {rule.name}
        """)
