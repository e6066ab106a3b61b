from dataclasses import replace
from weakref import ref

from bot.cards.card import Card
from bot.cards.drawn_once import REMEMBERED, Drawn
from bot.store.waiting import busy_tables
from rules.state.scene import Seat
from tests.tables.fights import fight


async def test_a_card_is_drawn_again_only_if_some_part_of_its_table_is_another(table):
    await table.play(fight("freeform"))
    guild = table.world.channel("#table").guild.id
    (here,) = await table.bot.store.read(busy_tables, guild)
    drawn = Drawn()
    first = drawn.at(here, Card)
    id, who = next(iter(here.characters.items()))

    assert drawn.at(replace(here, characters=dict(here.characters)), Card) is first
    for change in (
        {"campaign": here.campaign.evolve(name="Other")},
        {"characters": here.characters | {id: who.evolve(name="Other")}},
        {"scenes": {here.channel: here.scene.evolve(goals=())}},
        {"parents": {here.channel: (1,)}},
        {"channel": 1},
    ):
        assert drawn.at(replace(here, **change), Card) is not first, change


def test_a_card_is_drawn_once_for_the_very_same_documents():
    drawn, seat = Drawn(), Seat(character="1")
    card = drawn.of([seat], "here", Card)
    assert drawn.of([seat], "here", Card) is card
    assert drawn.of([seat], "there", Card) is not card
    assert drawn.of([seat.evolve()], "here", Card) is not card


def test_a_card_is_let_go_with_any_of_its_documents():
    drawn, seats = Drawn(), [Seat(character="1"), Seat(character="2")]
    shown = ref(drawn.of(seats, "", lambda: Card(lines=[Seat(character="3")])).lines[0])
    assert shown() is not None
    seats.pop()
    assert shown() is None


def test_only_so_many_cards_are_kept():
    drawn, seat = Drawn(), Seat(character="1")
    first = drawn.of([seat], "first", Card)
    for number in range(REMEMBERED):
        drawn.of([seat], number, Card)
    assert drawn.of([seat], "first", Card) is not first
