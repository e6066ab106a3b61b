import pytest

from bot.cards.actions import ActionCall
from bot.cards.blocks import NO_BREAK, Beside, Meter, Pips, Row, markdown
from bot.cards.card import Card
from bot.locales import ENGLISH
from rules.message import bold


def said(block):
    return markdown(block, ENGLISH).replace(NO_BREAK, " ")


@pytest.mark.parametrize(
    ("gauge", "shown"),
    [
        (Meter(14, 24), "▰▰▰▱▱ 14/24"),
        (Meter(99, 100, "Health"), "▰▰▰▰▱ Health 99/100"),
        (Meter(1, 100), "▰▱▱▱▱ 1/100"),
        (Meter(-3, 10), "▱▱▱▱▱ −3/10"),
        (Meter(12, 10), "▰▰▰▰▰ 12/10"),
        (Meter(0, 0), "▱▱▱▱▱ 0/0"),
        (Pips(1, 4), "●○○○ 1/4"),
        (Pips(5, 4), "●●●● 5/4"),
        (Pips(20, 1000), "▰▱▱▱▱ 20/1000"),
    ],
)
def test_a_gauge_shows_its_figures_and_is_full_or_empty_only_when_it_is(gauge, shown):
    assert said(gauge) == shown


def test_a_row_keeps_one_meter_beside_the_name():
    row = Row(bold("Mira"), [Meter(5, 5), Pips(1, 2, "Breath")], "prone")
    assert said(row) == "**Mira** ▰▰▰▰▰ 5/5\n-# ●○ Breath 1/2 · prone"
    assert said(Row(bold("Imp"), about="bloodied")) == "**Imp** · bloodied"


def test_a_lines_button_is_one_of_the_cards_controls():
    card = Card(lines=[Beside("Alarm", "Tick", ActionCall("tick", ()))]).acting_as("mira")
    assert [button.call.acting_as for button in card.all_controls] == ["mira"]
    assert card.without_controls().lines == ["Alarm"]
