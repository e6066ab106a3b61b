"""Tables that play every game at random, with many actions under way at once."""

import asyncio
from contextlib import suppress
from itertools import count

from tests.wire.steps import add_round

AT_ONCE = 20
PLAYERS = ("ana", "bo", "cy")
# For each game: what its GM may type, and what its players may.
GAMES = {
    "astro-inferno": (
        [("astro foe", {"name": "Imp", "mortality": 5}), ("astro defend", {"damage": "3"})],
        [("astro attack", {"goal": 12, "damage": 2}), ("astro check", {"goal": 15})],
    ),
    "contingency": (
        [("contingency foe", {"name": "Mob", "tokens": 3}), ("scene next", {})],
        [("contingency roll", {"dice": 4}), ("contingency harm", {"pool": "morale"})],
    ),
    "flagstone": (
        [("flagstone foe", {"name": "Wolf", "health": 9}), ("flagstone initiative", {})],
        [("flagstone act", {"target": "Wolf"}), ("flagstone check", {})],
    ),
    "anima-prime": (
        [("anima foe", {"name": "Golem", "defense": 2, "secret": "stats"})],
        [("anima maneuver", {"dice": 2}), ("anima strike", {"target": "Golem"})],
    ),
    "freeform": (
        [("track add", {"name": "Orc", "hp": "2d8"}), ("track hp", {"who": "Orc", "change": "-3"})],
        [("track init", {})],
    ),
}
GM_COMMANDS = [
    ("conflict start", {"name": "The Pit"}),
    ("conflict start", {"name": "The Pit"}),
    ("conflict next", {}),
    ("conflict close", {}),
    ("call", {"roll": "d20"}),
    ("goal add", {"name": "Door", "difficulty": 3}),
    ("undo", {}),
]
PLAYER_COMMANDS = [
    ("conflict join", {}),
    ("conflict show", {}),
    ("goal attempt", {"goal": "Door"}),
    ("fate leave", {}),
    ("fate leave", {}),
    ("roll", {"dice": "4d6", "show": "sealed"}),
    ("roll", {"dice": "d100", "show": "me"}),
    ("reveal", {}),
]


class MixedPlay:
    def __init__(self, discord, chance):
        self.discord = discord
        self.chance = chance
        self.gms = [discord.seat("gm", server) for server in range(len(GAMES))]
        self.tally = discord.seat("gm", len(GAMES))
        """The GM of one more table, where all that happens is that a number goes up by one."""
        self.counted = []
        self.tagged = {}
        self._tags = count()

    async def set_up(self):
        for gm, game in zip([*self.gms, self.tally], [*GAMES, "freeform"], strict=True):
            await self.discord.slash(gm, "conflict start", game=game, name="The Pit")

    def players(self, server):
        return [self.discord.seat(f"{name}{server}", server) for name in PLAYERS]

    async def run(self):
        unanswered = []
        while True:
            unanswered = [sent for sent in unanswered if sent and not sent.response]
            if len(unanswered) < AT_ONCE:
                unanswered.append(self.act())
            await asyncio.sleep(self.chance.uniform(0, 0.01))

    def act(self):
        chance, discord = self.chance, self.discord
        server, (for_gms, for_players) = chance.choice(list(enumerate(GAMES.values())))
        gm, player = self.gms[server], chance.choice(self.players(server))
        [kind] = chance.choices(["count", "roll", "gm", "player", "press"], [1, 1, 2, 4, 5])
        if kind == "count":
            sent = add_round(discord, self.tally)
            self.counted.append(sent)
        elif kind == "roll":
            tag = f"t{next(self._tags)}t"
            sent = self.tagged[tag] = discord.slash(player, "roll", dice=f"5d100 #{tag}")
        elif kind == "press":
            sent = self._press(chance.choice([gm, player]))
        else:
            seat = gm if kind == "gm" else player
            commands = GM_COMMANDS + for_gms if seat is gm else PLAYER_COMMANDS + for_players * 2
            command, options = chance.choice(commands)
            sent = discord.slash(seat, command, **options)
        if sent and chance.random() < 0.1:
            discord.deliver(sent)
        return sent

    def _press(self, seat):
        seen = self.discord.seen_by(seat)[-12:] + self.discord.pinned(seat)
        if controls := [(message, control) for message in seen for control in message.controls]:
            # Or few Fate rolls would ever be made and revealed.
            weights = [20 if c.get("label") in ("Allow", "Close") else 1 for _, c in controls]
            [(message, control)] = self.chance.choices(controls, weights)
            option = self.chance.choice(control.get("options", [None]))
            with suppress(LookupError):  # Their client still has that option picked.
                return self.discord.use(seat, message, control, option)
        return None
