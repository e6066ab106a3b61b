from simcord.components import walk_components

from bot.cards.plain import plain
from tests.shown import labels_of


def board(table):
    (pinned,) = [message for message in table.messages() if message.pinned]
    return pinned


def drawn(table):
    """With a line of dashes for each divider."""
    parts = [part for part in walk_components(board(table).components) if part["type"] in (10, 14)]
    return "\n".join(plain(part.get("content", "---")) for part in parts).replace("\u00a0", " ")


async def test_the_board_has_meters_the_turn_and_a_line_between_the_sides(table):
    await table.play("""
        gm: /conflict start game:anima-prime name:The Vault
        ana: [Join]
        gm: /anima foe name:Imp
        gm: /set who:ana field:wounds value:1
        gm: /goal add name:Escape difficulty:2
        gm: /conflict next who:ana
    """)
    party, foes, goals = drawn(table).split("\n---\n")
    assert party.startswith("The Vault · Round 1\nParty\n▶ ana ●○○ wounds 1/3\naction 10")
    assert foes.startswith("Foes\nImp ○")
    assert goals.startswith("Goals\nEscape")
    assert labels_of(board(table))[:4] == ["My turn", "End turn", "Join", "GM"]


async def test_a_crowd_is_folded_and_whoever_is_on_turn_steps_out(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /track init dice:15
        gm: /track add name:Goblin count:30 init:12 hp:5
        gm: /conflict next who:Goblin 4
    """)
    party, foes = drawn(table).split("\n---\n")
    assert "15 ana" in party
    assert foes.startswith("▶ 12 Goblin 4 ▰▰▰▰▰ 5/5 hp")
    assert foes.endswith("\n12 Goblin ×29")


async def test_a_folded_group_says_how_many_are_left(table):
    await table.play("""
        gm: /conflict start game:anima-prime
        gm: /anima foe name:Imp count:21
        gm: /set who:Imp 9 field:wounds value:3
    """)
    assert drawn(table).endswith("Foes\nImp ×21 · 20 still fighting")


async def test_what_the_board_leaves_out_is_on_its_pages(table):
    names = [f"{first}{last}ork" for first in "BCDFG" for last in "aeiou"]
    await table.play("gm: /conflict start game:freeform")
    for place, name in enumerate(names):
        await table.play(f"gm: /track add name:{name} init:{50 - place}")
    await table.play("gm: /conflict next who:Guork")
    assert "Turn order\n▶ 26 Guork\n" in drawn(table)
    assert drawn(table).endswith("… 5 more")
    pages = await table.play("bo: [Show all]\nexpect: 1–15 of 25\nrestart\nbo: [Next page]")
    assert "[table]" not in pages
    assert all(pages.count(name) == 1 for name in names)
