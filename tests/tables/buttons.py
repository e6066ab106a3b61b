"""No public button outlives what it is for: a check after any step of a table."""

from bot.cards.panels import NEXT
from bot.store.waiting import busy_tables
from tests.tables.monkey import call_of, controls
from tests.tables.stored import documents


class Buttons:
    def __init__(self, table):
        self.table = table
        self.asked = set()

    async def stale(self, place="#table"):
        """The labels on show that name a closed prompt, or end a turn that is over."""
        table, channel = self.table, self.table.world.channel(place).id
        scenes = [d for (_, key), d in (await documents(table)).items() if key.startswith("scene")]
        still_open = {prompt["id"] for scene in scenes for prompt in scene.get("prompts", ())}
        self.asked |= still_open
        busy = await table.bot.store.read(busy_tables, table.world.home.id)
        conflicts = [t.conflict for t in busy if t.channel == channel and t.conflict]
        closed = self.asked - still_open - {getattr(c.state, "call", "") for c in conflicts}
        found = []
        for message, _, face in controls(table, "gm", place):
            if not message.is_ephemeral:
                call = await call_of(table, face)
                over = call.action == NEXT.name and all(c.moment != call.args[1] for c in conflicts)
                if over or closed & {arg for arg in call.args if isinstance(arg, str)}:
                    found.append(face["label"])
        return found
