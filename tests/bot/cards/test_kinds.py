"""The three kinds of message, and edits that cross between them."""

from random import Random

import pytest
from simcord.components import validate_message_state, walk_components

from bot.cards.actions import ActionCall
from bot.cards.blocks import Beside, Divider, File, Fixed, Heading, Image, Meter, Quote, Row
from bot.cards.card import Button, Card, Kind, Menu, Option, Ping, Tone
from bot.cards.outgoing import Outgoing, Route
from bot.cards.renderer import Renderer, main_of
from bot.locales import ENGLISH
from tests.shown import colour_of, has_controls, labels_of, markdown_of

RENDERER = Renderer(ENGLISH, 1)
FIGHT = """
    gm: /conflict start game:freeform name:The Cellar
    ana: /track init dice:15
    bo: /track init dice:10
"""


def newest(table, text):
    return [message for message in table.messages() if text in markdown_of(message)][-1]


async def test_a_plain_roll_is_one_line_of_text_with_its_button(table):
    await table.play("dice: 11\nana: /roll dice:d20+6 stealth")
    (roll,) = table.messages()
    assert roll.content.startswith("🎲 **ana rolls 17 · stealth** · ")
    assert "\n" not in roll.content
    assert labels_of(roll) == ["Again"]


async def test_a_notice_is_text_that_says_who_what_and_where(table):
    await table.play(f"{FIGHT}\ngm: [Begin]")
    notice, ana = newest(table, "ana's turn"), table.world.member("ana").id
    assert f"<@{ana}> ⏳ **ana's turn** · The Cellar, round 1" in notice.content.splitlines()
    assert notice.ping_user_ids == [ana]
    assert "End turn" in labels_of(notice)


async def test_boards_panels_and_results_are_containers(table):
    await table.play(f"{FIGHT}\nana: [My turn]\nana: /conflict show")
    assert all(colour_of(message) and not message.content for message in table.messages())


@pytest.mark.parametrize("between", ["", "restart"])
async def test_a_result_keeps_its_text_when_its_buttons_go(table, between):
    await table.play("""
        gm: /conflict start game:anima-prime
        ana: [Join]
        gm: /anima foe name:Imp
        gm: /conflict next who:ana
        ana: /anima maneuver dice:1
        ana: [Major]
    """)
    before = newest(table, "ana · ")
    said = markdown_of(before), colour_of(before)
    assert "End turn" in labels_of(before)
    await table.play(f"{between}\ngm: /conflict close")
    after = newest(table, "ana · ")
    assert (markdown_of(after), colour_of(after)) == said
    assert not has_controls(after)


async def test_a_wait_from_before_a_restart_is_still_settled(table):
    await table.play("gm: /conflict start game:contingency\nana: /fate leave\nrestart")
    await table.play("gm: /undo\ngm: [Undo]")
    asked = next(m for m in table.messages() if "asks for Leave It To Fate" in markdown_of(m))
    assert "undone" in markdown_of(asked)
    assert not has_controls(asked)


async def test_a_dm_is_text_and_stays_text(table):
    await table.play("gm: /conflict start game:contingency\nana: /fate leave\ngm: [Allow]")
    await table.play("restart\ngm: /conflict close\ngm: [Close]")
    (dm,) = [message for message in table.screen.messages() if message not in table.messages()]
    assert "ana's Fate: " in dm.content


async def test_a_board_of_the_release_takes_the_new_form_and_its_buttons_work(table):
    await table.play(FIGHT)
    (board,) = [message for message in table.messages() if message.pinned]
    join = {"type": 2, "style": 2, "label": "Old join", "custom_id": '1["conflict.join",""]'}
    board.flags, board.embeds = 0, [{"description": "**The Cellar**", "color": 1}]
    board.components = [{"type": 1, "components": [join]}]
    await table.play("restart\ncy: [Old join]")
    (after,) = [message for message in table.messages() if message.pinned]
    assert after.id == board.id
    assert colour_of(after)
    assert not after.embeds
    assert "**cy**" in markdown_of(after)


def test_a_notice_too_long_for_text_still_notifies():
    card = Card("Defend", ["word " * 600], Tone.WAIT, kind=Kind.NOTICE, place="The Pit")
    box, line = RENDERER.message(Outgoing(Route.TABLE, 1, 1, [card], Ping((7,))))
    assert box.main
    assert box.as_new()["allowed_mentions"] == {"parse": []}
    assert line.content == "<@7> ⏳ **Defend** · The Pit"
    assert line.as_new()["allowed_mentions"]["users"] == ["7"]


def test_pictures_and_downloads_show_through_components():
    face, chart, notes = (File(name, b"x") for name in ("face.png", "chart.png", "notes.txt"))
    card = Card("Mira", ["hits", Image(chart, "A chart"), notes], portrait=face)
    (payload,) = RENDERER.message(Outgoing(Route.TABLE, 1, 1, [card]))
    assert payload.files == [face, chart, notes]
    assert [part["type"] for part in walk_components(payload.components)] == [17, 9, 10, 11, 12, 13]
    assert all(f"attachment://{file.name}" in str(payload.components) for file in payload.files)


def any_card(random, number):
    def words():
        return "w* " * random.choice([1, 1, 1, 5, 300, 2000]) + "end"

    def call():
        return ActionCall("go", (next(number),))

    blocks = [
        words,
        Divider,
        lambda: random.choice([Heading, Quote, Fixed])(words()),
        lambda: Row(words(), [Meter(1, 2)] * 2),
        lambda: Beside(words(), "Go", call()),
        lambda: Image(File(f"{next(number)}.png", b""), words()),
    ]
    lines = [random.choice(blocks)() for _ in range(random.choice([0, 2, 6, 40]))]
    controls = [Button(words(), call()) for _ in range(random.choice([0, 3, 45]))]
    controls.append(Menu("Who?", [Option("x", call()) for _ in range(random.choice([0, 2, 70]))]))
    portrait = random.choice(["", "https://example.com/a.png"])
    return Card(words(), lines, controls=controls, portrait=portrait, kind=random.choice([*Kind]))


def check(body):
    validate_message_state(
        body["components"], flags=body.get("flags", 0), content=body.get("content"), embeds=[]
    )


@pytest.mark.parametrize("seed", range(40))
def test_any_cards_fit_and_lose_no_control(seed):
    random, number = Random(seed), iter(range(10**6))
    cards = [any_card(random, number) for _ in range(random.choice([1, 1, 3]))]
    ping = Ping(tuple(range(10**18, 10**18 + random.choice([0, 0, 1, 75]))))
    message = Outgoing(random.choice([Route.TABLE, Route.DM]), 1, 1, cards, ping, ping)
    posted = RENDERER.message(message)
    for payload in posted:
        check(payload.as_new())
        assert len(payload.files) <= 10
    parts = [part for payload in posted for part in walk_components(payload.components)]
    faces = [face for part in parts for face in part.get("options", [part])]
    ids = {face.get("value") or face.get("custom_id") for face in faces} - {None}
    assert ids == {call.id_for(1) for call in message.calls()}
    check(main_of(RENDERER.edit(message, boxed=True)).as_edit())
    check(RENDERER.controls(message, main_of(posted)).as_edit())


async def test_fate_is_covered_and_turned_over_in_large_print_and_still_notifies(table):
    await table.play(f"{FIGHT}\nana: /fate leave\ndice: 7,4,2\ngm: [Allow]")
    notice = newest(table, "The dice are on the table · The Cellar, round 1")
    cover = newest(table, "ana Leaves It To Fate")
    assert colour_of(cover) == Tone.HIDDEN.colour
    assert "## 🔒 ana Leaves It To Fate\n## `?` `?` `?`" in markdown_of(cover)
    assert notice.ping_user_ids == [table.world.member("ana").id]
    assert "\n" not in notice.content
    await table.play("gm: /conflict close\ngm: [Close]")
    reveal = next(m for m in table.messages() if colour_of(m) == Tone.MIXED.colour)
    assert "## ⚠️ ana's Fate: Mixed\n## **`7`** `4` `2`" in markdown_of(reveal)
