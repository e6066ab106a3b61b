import re
from collections import Counter
from hashlib import sha256

import pytest

from bot.store import schema
from rules.state.packs import Pack, cards_of
from tests.bot.transfer.exports import newest
from tests.tables.stored import rows

UNDO = "gm: /undo\ngm: [Undo]\nexpect: undid"


@pytest.fixture
async def table(table):
    await table.play("gm: /campaign create name:Vale game:anima-prime")
    return table


def seals(shown):
    return re.findall("Seal of the shuffle: ([0-9a-f]{64})", shown)


@pytest.mark.parametrize(("pack", "size"), [*zip(Pack, (52, 54, 78), strict=True)])
async def test_the_revealed_order_proves_every_draw(table, pack, size):
    (seal,) = seals(await table.play(f"gm: /deck new cards:{pack}"))
    drawn = await table.play("ana: /deck draw count:5")
    line = re.search("undercup-seal-1 .*", await table.play("gm: /deck end"))[0]
    order = [*map(int, line.split()[3].split(","))]
    assert sha256(line.encode()).hexdigest() == seal
    assert sorted(order) == [*range(1, size + 1)]
    assert len({card.names[0] for card in cards_of(pack)}) == size
    names = await table.play("bo: [Whole order]")
    assert " · ".join(re.findall(r"\] \d+ (.+) · no\.", names)[:5]) in drawn
    await table.play(f"bo: /verify line:{line}\nexpect: The seal matches")


async def test_each_order_comes_from_one_throw_of_the_dice(table):
    await table.play("gm: /deck new name:D cards:a, b, c")
    for faces in ("1,1", "1,2", "2,1", "2,2", "3,1", "3,2"):
        await table.play(f"dice: {faces}\ngm: /deck shuffle")
    orders = Counter(row.faces for row in await rows(table, schema.secrets.select()))
    assert len(orders) == 6


async def test_undo_gives_no_second_draw_and_no_second_shuffle(table):
    first = await table.play("gm: /deck new name:D\nana: /deck draw count:3")
    await table.play("ana: /undo\nexpect: Only a GM")
    await table.play(f"{UNDO}\n{UNDO}")
    assert await table.play("gm: /deck new name:D\nana: /deck draw count:3") == first
    shuffled = seals(await table.play("gm: /deck shuffle"))
    await table.play(f"{UNDO}\nbo: /deck draw\nexpect: has been revealed")
    assert seals(await table.play("gm: /deck shuffle")) == shuffled[1:]


async def test_a_card_is_played_once_and_only_by_its_holder(table):
    await table.play("""
        dice: 43,1
        gm: /deck new name:D
        ana: /deck draw count:2
        bo: /deck play card:QH
        expect: You hold no
        gm: /deck hand
        expect: Your hand is empty
        ana: /deck hand
        ana: /deck play card:queen of hearts
        expect: [table] ana plays Q♥
        ana: [Q♥]
        expect: not in your hand
        ana: [Discard 2♣]
        expect: discards a card face down
        ana: /reveal
        expect: no hidden roll
    """)
    assert "2♣" not in table.seen_by("bo") + table.seen_by("gm")


async def test_a_hand_is_stored_only_as_places(table, monkeypatch):
    monkeypatch.setattr(table.bot.dispatcher.sender.outbox, "settle", lambda *_: None)
    await table.play("gm: /deck new cards:tarot\ndice: 14\ngm: /deck shuffle")
    await table.play("ana: /deck draw show:gm\nexpect: [only ana] Death\nexpect: [dm gm] Death")
    assert await rows(table, schema.owed.select())
    for each in schema.metadata.sorted_tables:
        assert "Death" not in str(await rows(table, each.select()))


async def test_an_import_keeps_what_was_face_up_and_has_no_way_to_the_order(table):
    await table.play("""
        dice: 1,1
        gm: /deck new name:D cards:Sun, Moon, Star
        bo: /deck draw show:everyone
        ana: /deck draw
        gm: /campaign export
        gm in #copy: /campaign import file:*.json
        ana in #copy: /deck hand
        expect: Your hand is empty
        dice: 2
        ana in #copy: /deck draw count:2 show:everyone
        expect: Seal of the shuffle
        expect: ana draws Star and Moon
    """)
    assert b"deck-" not in newest(table, ".json")


async def test_a_deck_outlives_its_maker_and_an_erased_hand_stays_out(table):
    await table.play("""
        dice: 1,1
        ana: /deck new name:D cards:Sun, Moon, Star
        ana: /deck draw
        bo: /deck draw
        ana: /privacy
        ana: [Erase]
        ana: [Erase for good]
        expect: stores nothing about you
        bo: /deck play card:moon
        expect: bo plays Moon
        bo: /deck draw show:everyone
        expect: bo draws Star
    """)
    assert str(table.world.user("ana").id) not in str(await rows(table, schema.documents.select()))


async def test_limits_and_questions(table):
    await table.play("""
        ana: /deck new name:A cards:uno
        expect: is not a deck
        ana: /deck new name:A cards:x x201
        expect: A deck holds 200
        ana: /deck new name:A cards:Coin x30
        ana: /deck new
        ana: {name: B, cards: One, of a kind\\nTwo}
        expect: 2 cards
        ana: /deck new name:C
        expect: yours is used up
        bo: /deck new name:a
        expect: already a deck
        bo: /deck draw count:25
        bo: [A]
        expect: bo draws 25 cards
        bo: /deck draw name:A
        expect: A hand holds 25
        bo: /deck end name:A
        expect: Only a GM
        ana: /deck draw name:A count:6
        expect: A has 5 cards left
        gm: /deck shuffle name:A
        ana: [Shuffle]
        expect: has been shuffled since
    """)


async def test_a_suits_symbol_tells_cards_apart(table):
    await table.play("""
        gm: /deck new name:Few cards:Q♣, Q♥, 5♠
        gm: /deck draw count:3
        gm: /deck play card:5♦
        expect: [only gm] You hold no
        gm: /deck play card:q❤\ufe0f
        expect: gm plays Q♥
    """)
