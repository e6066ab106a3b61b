import re

import pytest

from bot.cards.actions import ActionCall
from bot.cards.card import Card, Menu, Option
from bot.cards.paging import spread, turned_to


@pytest.mark.parametrize("total", [0, 1, 25, 26, 46, 47, 100])
def test_every_option_is_on_exactly_one_page(total):
    menu = Menu("Who?", [Option(n, ActionCall("pick", (n,))) for n in range(total)])
    assert [option for part in spread(menu) for option in part.options] == menu.options
    call, seen = ActionCall("list", ()), []
    while call:
        (page,) = turned_to(Card(controls=[menu]), call).controls
        parts = spread(page)
        assert len(parts) <= 2
        assert all(len(part.options) <= 25 for part in parts)
        seen += [one for part in parts for one in part.options if one.call.action == "pick"]
        call = next((o.call for o in page.options if o.call.page > max(call.page, 1)), None)
    assert seen == menu.options


async def test_a_panels_long_menu_turns_in_place_after_a_restart(table):
    await table.play("gm: /conflict start game:freeform")
    for name in ("Imp", "Orc", "Rat"):
        await table.play(f"gm: /track add name:{name} count:20 hp:5")
    first = await table.play("gm: [My turn]\nexpect: Act as (1–23 of 60)")
    second = await table.play("restart\ngm: [Next page]\nexpect: (edited)\nexpect: (24–46 of 60)")
    assert len(set(re.findall(r"\[(\w+ \d+)\]", first + second))) == 46
    await table.play("gm: [Previous page]\nexpect: Act as (1–23 of 60)")


async def test_a_panel_stays_on_its_page_after_a_move(table):
    await table.play("gm: /conflict start game:freeform")
    for name in ("Imp", "Orc", "Rat"):
        await table.play(f"gm: /track add name:{name} count:20 hp:5")
    await table.play("gm: [GM]\ngm: [Next page]\nrestart\ngm: [Begin]\nexpect: (24–46 of 60)")


async def test_waiting_pages_its_list_of_channels(table, monkeypatch):
    monkeypatch.setattr("bot.cards.waits.PLACES_SHOWN", 2)
    for place in ("#a", "#b", "#c"):
        await table.play(f"""
            gm in {place}: /campaign create name:Tale {place[1]} game:contingency
            gm in {place}: /conflict start
            ana in {place}: [Join]
        """)
    await table.play("""
        ana: /waiting
        expect: 1–2 of 3
        expect not: #c
        restart
        ana: [Next page]
        expect: (edited) ⏳ Waiting for you #c
        expect not: #a
        ana: [Previous page]
        expect: #a
    """)
