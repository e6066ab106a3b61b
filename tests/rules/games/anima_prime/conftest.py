import re

import pytest


class Fight:
    """Ana and Bo against an Ogre, read back from the board."""

    def __init__(self, table):
        self.table = table
        self.play = table.play

    def line(self, name):
        """Their row: the name and wounds, and the other numbers below."""
        (line,) = re.findall(rf"^(?:[▶✓] )?{name} \S* ?wounds .*\n.*", self.table.board(), re.M)
        return line

    def number(self, name, field):
        found = re.search(
            r"(\d+) token" if field == "tokens" else rf"{field} (\d+)", self.line(name)
        )
        return int(found[1]) if found else 0

    def pools(self, name):
        return tuple(self.number(name, pool) for pool in ("action", "strike", "charge"))

    async def sheet(self, name, text):
        return await self.play(f"gm: /anima sheet as:{name} text:{text}")

    async def afflict(self, name, *conditions):
        for condition in conditions:
            await self.play(f"gm: /effect add who:{name} name:{condition}")

    async def roll(self, faces, step):
        """Every face must be rolled, and no more."""
        out = await self.play(f"dice: {faces}\n{step}")
        assert not self.table.dice
        assert "\n[table] " + faces.replace(",", " ") + "\n" in out
        return out

    async def refuses(self, step, why):
        before = self.table.board()
        out = await self.play(step)
        assert why in out.replace("]\n[only ana] [", "] [")  # However the buttons wrap.
        assert "[table]" not in out
        assert self.table.board() == before


@pytest.fixture
async def fight(table):
    await table.play("""
        gm: /conflict start game:anima-prime name:The Gate
        gm: /anima foe name:Ogre
        ana: /anima sheet text:Blades 4, Acrobatics 3, Lore 2
        ana: /conflict join
        bo: /conflict join
    """)
    return Fight(table)
