"""The fight that docs/games/freeform.md counts, beside the same fight in Avrae.

A character, Enter and a tap each count 1, and no step needs a menu. Slash commands are typed in
full, option names too. Avrae gets its shortest aliases, and names cut to what it can tell apart.
"""

from itertools import chain
from pathlib import Path

PAGE = Path(__file__).parents[4] / "docs/games/freeform.md"
SHEETS = """
    gm: /campaign create name:Wilds game:freeform
    ana: /track sheet text:hp 30, init +3, sword d20+5, slash d8+3
    bo: /track sheet text:hp 30, init +1, sword d20+5, slash d8+3
"""
GOBLINS = "gm: /track add name:Goblin count:3 init:+2 hp:7 numbers:stab d20+4, cut d6+2"


def attack(who, hit, damage, target):
    steps = [f"{who}: [{hit}]", f"{who}: [{damage}]", f"{who}: [{target}]"]
    return steps if who == "gm" else [*steps, "gm: [Apply]"]


def fight():
    """Each moment as (our steps, Avrae with monsters and sheets, Avrae as a plain tracker)."""
    yield ["gm: /conflict start"], ["!i begin"], ["!i begin"]
    yield ["dice: 10", GOBLINS], ["!i madd goblin -n 3"], ["!i add 2 GO# -n 3 -hp 7"]
    yield ["dice: 20", "ana: [Join]"], ["!i join"], ["!i add 3 Ana -hp 30"]
    yield ["dice: 1", "bo: [Join]"], ["!i join"], ["!i add 1 Bo -hp 30"]
    yield ["gm: [Begin]"], ["!i n"], ["!i n"]
    goblins = [1, 2, 3]
    while True:
        for who in ["ana", *["gm"] * len(goblins), "bo"]:
            if who == "gm":
                ours = ["dice: 15,1", *attack("gm", "stab", "cut", "ana")]
                yield ours, ["!a sc -t an"], ["!r d20+4", "!r d6+2", "!i hp an -3"]
            else:
                n = goblins[0]
                ours = ["dice: 15,1", *attack(who, "sword", "slash", f"Goblin {n}")]
                yield ours, [f"!a sw -t go{n}"], ["!r d20+5", "!r d8+3", f"!i hp go{n} -4"]
            if who == "bo" and goblins.pop(0) == 3:
                yield ["gm: [Close]"], ["!i end", "y"], ["!i end", "y"]
                return
            yield [f"{who}: [End turn]"], ["!i n"], ["!i n"]


def keystrokes(step):
    who, _, action = step.partition(": ")
    if who == "dice":
        return 0
    return len(action) + 1 if action.startswith("/") else 1


async def test_a_d20_fight_takes_fewer_keystrokes_than_in_avrae(table):
    ours, automated, plain = ([*chain(*column)] for column in zip(*fight(), strict=True))
    await table.play(SHEETS)
    out = await table.play("\n".join(ours))
    assert "[only" not in out
    assert "is over" in out
    assert "damage to…" not in out
    counts = [
        sum(map(keystrokes, ours)),
        *(sum(len(command) + 1 for command in commands) for commands in (automated, plain)),
    ]
    assert counts[0] < min(counts[1:])
    assert all(f"| {count} |" in PAGE.read_text("utf-8") for count in counts)
