"""The tracker's fight, played in 5e. Avrae brings its own goblin, so ours is on the roster."""

from itertools import chain
from pathlib import Path

from tests.bot.games.freeform import test_keystrokes as tracker

PAGE = Path(__file__).parents[4] / "docs/games/5e.md"
SET_UP = """
    gm: /campaign create name:Wilds game:5e
    ana: /track sheet text:hp 30, ac 15, dex 16, sword +5 1d8+3 slashing, bow +5 1d6+3 piercing
    bo: /track sheet text:hp 30, ac 15, dex 12, sword +5 1d8+3 slashing, bow +3 1d6+1 piercing
    gm: /track add name:Goblin numbers:hp 7, ac 15, dex 14, stab +4 1d6+2 p, sling +4 1d4+2 b
"""


def fight():
    yield ["gm: /conflict start", "dice: 10", "gm: /conflict add who:Goblin count:3"]
    yield ["dice: 20", "ana: [Join]", "dice: 1", "bo: [Join]", "gm: [Begin]"]
    for goblins in ([1, 2, 3], [2, 3], [3]):
        for who in ["ana", *["gm"] * len(goblins), "bo"]:
            target = "ana" if who == "gm" else f"Goblin {goblins[0]}"
            yield ["dice: 15,1", f"{who}: [{'Attack' if who == 'gm' else 'Sword'}]"]
            if who == "gm" or len(goblins) > 1:
                yield [f"{who}: [{target}]"]
            yield [f"expect: hits {target}"]
            yield ["gm: [Close]" if (who, goblins) == ("bo", [3]) else f"{who}: [End turn]"]


async def test_the_fight_takes_a_third_of_avraes_keystrokes(table):
    steps = [*chain(*fight())]
    await table.play(SET_UP)
    assert "is over" in await table.play("\n".join(steps))
    assert sum(step.startswith("expect") for step in steps) == 12
    count = sum(tracker.keystrokes(step) for step in steps if not step.startswith("expect"))
    assert count <= 88
    assert f"**{count}**" in PAGE.read_text("utf-8")
