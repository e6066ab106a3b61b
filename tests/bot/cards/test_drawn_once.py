from dataclasses import replace

from bot.cards.card import Card
from bot.cards.drawn_once import drawn_once
from bot.store.waiting import busy_tables
from tests.tables.fights import fight


async def test_a_card_is_drawn_again_only_if_some_part_of_its_table_is_another(table):
    await table.play(fight("freeform"))
    guild = table.world.channel("#table").guild.id
    (here,) = await table.bot.store.read(busy_tables, guild)
    draw, prompt = drawn_once(lambda *_: Card()), object()
    first = draw(prompt, here)
    id, who = next(iter(here.characters.items()))

    assert draw(prompt, replace(here, characters=dict(here.characters))) is first
    assert draw(object(), here) is not first
    for change in (
        {"campaign": here.campaign.evolve(name="Other")},
        {"characters": here.characters | {id: who.evolve(name="Other")}},
        {"scenes": {here.channel: here.scene.evolve(goals=())}},
        {"parents": {here.channel: (1,)}},
        {"channel": 1},
    ):
        assert draw(prompt, replace(here, **change)) is not first, change
