"""Tables that play every game at random, with many actions under way at once."""

import asyncio
from contextlib import suppress
from itertools import count

from tests.tables.fights import SHEETS
from tests.wire.steps import add_round

AT_ONCE = 20
PLAYERS = ("ana", "bo", "cy")
OGRE = {"name": "Ogre", "numbers": "hp 40, ac 9, club +9 2d6 bludgeoning"}


def d20(game, save):
    """Blows, saves that wait on a player, dying and its rolls."""
    everyone = [f"{name}{game}" for name in PLAYERS]
    blast = {"ability": save, "dc": 12, "damage": "3d6 fire"}
    return (
        [
            ("track add", OGRE),
            *(("track attack", {"as": "Ogre", "with": "club", "target": who}) for who in everyone),
            *(("track save", blast | {"who": f"Ogre, {who}"}) for who in everyone),
        ],
        [
            ("track sheet", {"text": SHEETS[game]}),
            ("track attack", {"with": "axe", "target": "Ogre"}),
            ("track init", {}),
        ],
    )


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
    "5e": d20("5e", "dex"),
    "pf2": d20("pf2", "ref"),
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
        # Or a short run would end before anyone had the numbers to strike a blow.
        for game in SHEETS:
            server = [*GAMES].index(game)
            for seat in self.players(server):
                await self.discord.slash(seat, "track sheet", text=SHEETS[game])
                await self.discord.slash(seat, "conflict join")
            await self.discord.slash(self.gms[server], "track add", **OGRE)

    def players(self, server):
        return [self.discord.seat(f"{name}{[*GAMES][server]}", server) for name in PLAYERS]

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
