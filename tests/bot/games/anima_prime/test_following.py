"""One card at a time has a turn's buttons, and no edit is owed that would change nothing."""

import pytest

from bot.cards.outgoing import Route
from bot.dispatch import commit
from tests.shown import labels_of, markdown_of
from tests.tables.fights import fight

MANEUVER = "dice: {dice}\n{who}: /anima maneuver skill:{skill} dice:1"


def maneuver(who, dice="3,1,1"):
    return MANEUVER.format(who=who, dice=dice, skill=dice.count(","))


def buttons_on(table, text):
    return [labels_of(m) for m in table.messages() if text in markdown_of(m)]


@pytest.fixture
async def pit(table):
    await table.play(fight("anima-prime") + "gm: /conflict next who:ana")
    return table


@pytest.fixture
def redraws(pit, monkeypatch):
    """The kind of key of each redraw that is owed from now on."""
    found, announce = [], commit.announce

    def spy(step):
        told = announce(step)
        found.extend(one.key.split()[0] for one in told.messages if one.route is Route.REDRAW)
        return told

    monkeypatch.setattr(commit, "announce", spy)
    return found


async def test_each_card_is_edited_once_in_a_round(pit, redraws):
    await pit.play(maneuver("ana"))
    assert buttons_on(pit, "ana's turn") == [[]]
    assert buttons_on(pit, "ana · Maneuver") == [["End turn"]]
    await pit.play(f"{maneuver('bo')}\ngm: /anima breathe as:Imp\n{maneuver('bo')}")
    assert redraws == ["turn", "result", "result", "result"]
    assert buttons_on(pit, "· Maneuver") == [[], [], ["End turn"]]


async def test_a_choice_of_dice_outlasts_the_turn_and_not_the_round(pit):
    await pit.play(f"{maneuver('ana', '6,6,3,3,3,3')}\n{maneuver('bo')}")
    (labels,) = buttons_on(pit, "ana · Maneuver")
    assert [label.split()[0] for label in labels] == ["Keep", "Keep", "One"]
    await pit.play(f"gm: /anima breathe as:Imp\n{maneuver('bo')}")
    assert buttons_on(pit, "ana · Maneuver") == [[]]


async def test_a_nudge_after_the_action_takes_over_its_buttons(pit):
    await pit.play(f"{maneuver('ana')}\nbo: /waiting\nbo: [Nudge]")
    assert buttons_on(pit, "ana · Maneuver") == [[]]
    assert buttons_on(pit, "ana's turn") == [[], ["My turn", "End turn"]]
    await pit.play("ana: [End turn]")
    assert buttons_on(pit, "ana's turn") == [[], []]


async def test_an_undone_action_calls_on_its_actor_again(pit):
    await pit.play(f"{maneuver('ana')}\ngm: /undo\ngm: [Undo]")
    assert buttons_on(pit, "typed 2") == [[]]
    assert buttons_on(pit, "ana's turn") == [[], ["My turn", "Maneuver", "End turn"]]


async def test_another_combatants_numbers_outdate_no_card(pit, redraws):
    await pit.play(f"gm: /set who:bo field:action value:3\n{maneuver('ana')}")
    await pit.play("gm: /set who:Imp field:action value:3")
    assert redraws == ["turn"]


async def test_an_undone_purchase_of_an_action_is_on_offer_again(pit):
    await pit.play(f"gm: /set who:ana field:tokens value:1\n{maneuver('ana')}\n{maneuver('bo')}")
    await pit.play("ana: [One more action]")
    assert buttons_on(pit, "ana · Maneuver") == [[]]
    await pit.play("ana: /undo\nana: [Undo]")
    assert buttons_on(pit, "ana · Maneuver") == [["One more action · 1 token"]]
