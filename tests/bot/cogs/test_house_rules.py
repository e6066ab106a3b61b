"""House rules are explained where they are set, however many a game has."""

import pytest

from bot.locales import ENGLISH
from rules.errors import RuleError
from rules.games.contingency.game import Contingency
from rules.message import _
from rules.moves.campaigns import rules_of
from rules.state.house_rules import FreeText, HouseRule, Topic
from rules.state.ruleset import GAMES

SUMS = Topic("sums", _("Sums"))


def dice_only(typed):
    if "d" not in typed:
        raise RuleError(_("That has no dice."))
    return typed.replace(" ", "")


@pytest.fixture
async def many(table, monkeypatch):
    formula = HouseRule("harm", _("What harm rolls"), "1d6", FreeText(dice_only), topic=SUMS)
    numbers = [HouseRule(f"n{n}", _("A number"), "1", range(9), topic=SUMS) for n in range(10)]
    monkeypatch.setattr(Contingency, "house_rules", (formula, *numbers))
    await table.play("gm: /conflict start game:contingency\ngm: [GM]")
    return table


@pytest.mark.parametrize("game", GAMES)
def test_every_explanation_fits_its_line(game):
    for rule in rules_of(GAMES[game]):
        assert set(rule.meanings) <= set(rule.choices)
        for line in (rule.about, *rule.meanings.values()):
            assert 0 < len(ENGLISH.plain(line)) <= 100, rule.name


async def test_a_long_list_leads_with_what_matters_or_was_changed(many):
    await many.play("""
        gm: [House rules]
        expect: fate-dm
        expect not: A number
        gm: [Sums]
        expect not: n9
        gm: [Next page]
        gm: [n9]
        gm: {9}
        expect: [only gm] n9 goes from 0 to 8
        gm: [n9]
        gm: {8}
        expect: [only gm] n9: 8
        expect not: n8
    """)


async def test_free_text_is_read_by_its_rule_and_emptied_for_the_default(many):
    await many.play("""
        gm: [House rules]
        gm: [Sums]
        gm: [harm]
        gm: {seven}
        expect: [only gm] That has no dice
        gm: [harm]
        gm: {2d6 − 1}
        expect: [table] harm: 1d6 → 2d6-1
        gm: [harm]
        gm: {value: }
        expect: [table] harm: 2d6-1 → 1d6
    """)


async def test_a_player_reads_them_and_cannot_change_them(table):
    await table.play("""
        gm: /conflict start game:flagstone
        ana: /campaign show
        ana: [House rules]
        expect: [only ana] The Gradient Effect
        expect not: Change a rule
    """)


async def test_a_rule_that_is_changed_in_a_thread_redraws_the_fights_cards(table):
    await table.play("""
        gm: /conflict start game:flagstone
        bo: [Join]
        bo: /flagstone consult
        gm: /flagstone foe name:Bandit
        gm: /flagstone act target:bo as:Bandit
        expect: costs 5 Breath
        gm in #table/ooc: /campaign rule name:prevention-cost value:12
        expect: costs 12 Breath
    """)
