from bot.cards.actions import ActionCall
from bot.cards.blocks import (
    Arithmetic,
    Beside,
    Divider,
    Fixed,
    Heading,
    Quote,
    Row,
    Small,
)
from bot.cards.card import Button, Card, Kind, Menu, Option, Ping, Style, Tone
from bot.cards.outgoing import Outgoing, Route
from bot.delivery.stored import stored, unstored
from rules.message import Person, _, faces


async def test_a_card_pings_whoever_is_awaited_but_never_the_person_who_acted(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /track init dice:15
        bo: /track init dice:10
        gm: [Begin]
    """)
    assert table.screen.pinged == {"ana"}
    await table.play("gm: /conflict remove who:bo\nana: [End turn]\nexpect: ana's turn")
    assert not table.screen.pinged


def test_an_owed_message_is_stored_as_the_data_that_it_is():
    call = ActionCall("roll", ("d6", 2), "mira", "Ha!", "panel", page=2)
    lines = [Arithmetic(faces(6, [1, 6])), Small(3), Quote("a\nb"), Fixed("x"), "*typed*"]
    lines += [Heading("Hit"), Row("Bo", ["1/2"], "prone"), Beside("Alarm", "Tick", call)]
    lines.append(Divider())
    controls = [Button("Go", call, Style.MAIN), Menu("Who?", [Option("Bo", call, "ally")])]
    card = Card(
        _("{who} rolls", who=Person(7, "Ana")),
        lines,
        Tone.GOOD,
        controls,
        portrait="https://example.com/a.png",
        place="The Pit",
        kind=Kind.ROLL,
    )
    message = Outgoing(Route.TABLE, 1, 7, [card], Ping((8,), (9,)), Ping((7,)), key="k", whole=True)
    assert unstored(stored(message)) == message


async def test_a_revealed_roll_has_no_reveal_button_left(table):
    for reveal in ("[Reveal]", "/reveal"):
        await table.play("ana: /roll dice:d20 show:sealed\nrestart")
        assert "Reveal" in str([message.components for message in table.messages()])
        await table.play(f"ana: {reveal}\nexpect: reveals")
        assert "Reveal" not in str([message.components for message in table.messages()])
