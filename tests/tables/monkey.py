"""A seeded player who tries anything that the command tree and the buttons on show allow.

It knows no game, so a new command is covered as soon as it exists. It speaks the play language,
so the transcript of a failure is a play that repeats it.
"""

from random import Random

from discord import AppCommandOptionType as Kind
from simcord.backend.access import message_accessible
from simcord.components import walk_components

import rules.games  # noqa: F401
from bot.cards.actions import ActionCall
from bot.practice.commands import slash_commands
from bot.practice.screen import label_of
from rules.state.ruleset import GAMES
from tests.shown import has_controls

GROUPS = {
    "astro-inferno": "astro",
    "contingency": "contingency",
    "flagstone": "flagstone",
    "anima-prime": "anima",
    "5e": "track",
    "pf2": "track",
    "freeform": "track",
}
assert GROUPS.keys() == GAMES.keys(), "Name the new game's command group here."

WORDS = ["Imp", "Ogre", "the gate", "B", "3", "12", "+2", "-3", "2d6", "d20+4"]
EVERYDAY = ("conflict", "goal", "fate", "effect", "scene", "call", "set", "undo")


def commands(table):
    return slash_commands(table.env)


def controls(table, who, place="#table", newest=None):
    """The buttons and menu options that someone can see, as (message, component, face)."""
    channel, user = table.world.channel(place).id, table.world.user(who).id
    seen = [
        message
        for message in table.messages(place)
        if has_controls(message) and message_accessible(table.env.backend, channel, message, user)
    ]
    if newest:
        seen = [m for m in seen[:-newest] if m.pinned] + seen[-newest:]
    return [
        (message, component, face)
        for message in seen
        for component in walk_components(message.components)
        if "custom_id" in component
        for face in component.get("options", [component])
    ]


async def call_of(table, face):
    id = face.get("value") or face["custom_id"]
    return ActionCall.decode(await table.bot.store.long_call(id) or id)


class Monkey:
    def __init__(self, table, game, seed, words=WORDS):
        self.table = table
        self.random = Random(f"{game} {seed}")
        self.words = words
        self.group = GROUPS[game]
        self.steps = []

    async def do(self, step):
        self.steps.append(step)
        shown = await self.table.play(step)
        assert step.split()[0].rstrip(":") not in self.table.screen.pinged, "the actor was pinged"
        return shown

    async def act(self, who, place="#table", avoid=()):
        """One press or command, and any form that it opens."""
        faces = [face for *_, face in controls(self.table, who, place, newest=3)]
        labels = [label for label in map(label_of, faces) if not label.startswith(avoid)]
        if labels and self.random.random() < 0.5:
            return await self.press(who, self.random.choice(labels), place)
        names = [name for name in commands(self.table) if not name.startswith(avoid)]
        (name,) = self.random.choices(names, [self._weight(name) for name in names])
        return await self.command(who, name, place)

    async def press(self, who, label, place="#table"):
        return await self._fill_in(who, await self.do(f"{who} in {place}: [{label}]"))

    async def command(self, who, name, place="#table", optional=0.25, also=""):
        typed = f"/{name}"
        for option in commands(self.table)[name].get("options") or []:
            if option.get("required") or self.random.random() < optional:
                start = f"{typed} {option['name']}:"
                typed = f"{start}{await self._value(option, f'{who} in {place}', start)}"
        return await self._fill_in(who, await self.do(f"{who} in {place}: {typed}{also}"))

    def _weight(self, name):
        group = name.split()[0]
        if group == self.group:
            return 12
        if name in ("conflict close", "scene act", "scene next"):
            return 1
        return 3 if group in EVERYDAY else 0.3 if group in GROUPS.values() else 1

    async def _value(self, option, actor, start):
        choose = self.random.choice
        if option.get("choices"):
            return choose(option["choices"])["value"]
        match Kind(option["type"]):
            case Kind.integer:
                least, most = option.get("min_value", -99), option.get("max_value", 99)
                usual = max(least, min(most, self.random.randint(1, 6)))
                return choose([usual] * 10 + [least, most, min(most, 15)])
            case Kind.boolean:
                return choose(["true", "false"])
            case Kind.user:
                return choose(["ana", "bo"])
            case Kind.role:
                return "Keepers"
            case Kind.channel:
                return "#side"
            case Kind.attachment:
                return "junk.json"
        if option.get("autocomplete") and self.random.random() < 0.9:
            lines = (await self.do(f"{actor}: suggest {start}")).splitlines()
            if offered := [line.partition("(suggests) ")[2] for line in lines if "(sugg" in line]:
                return choose(offered)
        return choose(self.words)

    async def _fill_in(self, who, shown):
        if "(form) " not in shown:
            return shown
        fields = [line.split("] {", 1)[1] for line in shown.splitlines() if "] {" in line]
        typed = ", ".join(filter(None, map(self._answer, fields)))
        return f"{shown}\n{await self.do(f'{who}: {{{typed}}}')}"

    def _answer(self, field):
        """For a line such as `Kind: Boss} [Minion] [Boss]`; blank to leave it as it came."""
        label, _, rest = field.partition(": ")
        if not rest.startswith("}") and self.random.random() >= 0.2:
            return ""
        if rest.endswith("]"):
            return f"{label}: {self.random.choice(rest.partition('} [')[2][:-1].split('] ['))}"
        if rest.endswith("(file)"):
            return f"{label}: junk.json"
        if rest in ("yes}", "no}"):
            return f"{label}: {self.random.choice(['yes', 'no'])}"
        return f"{label}: {self.random.choice(self.words)}"
