"""A campaign as one channel sees it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import field
from functools import cached_property
from typing import TypeVar

from rules.frozen import Remembering, frozen
from rules.message import Text, _
from rules.state.actor import Actor
from rules.state.campaign import Campaign
from rules.state.character import Character, Side, Status
from rules.state.gms import Gms
from rules.state.house_rules import LANGUAGE, HouseRule
from rules.state.prompt import Prompt
from rules.state.ruleset import Ruleset
from rules.state.scene import Conflict, Scene, Seat

P = TypeVar("P", bound=Prompt)


@frozen
class Table(Remembering):
    game: Ruleset
    campaign: Campaign
    characters: Mapping[str, Character]
    """By id: everyone who is not yet among the fallen, unseen foes included."""
    scenes: Mapping[int, Scene]
    """By channel: this one's, and every other that is busy."""
    channel: int
    parents: Mapping[int, tuple[int, ...]] = field(default_factory=dict, compare=False)
    """By channel: what it sits in, for the channels where someone is acting."""

    def at(self, channel: int) -> Table:
        if channel == self.channel:
            return self
        return Table(self.game, self.campaign, self.characters, self.scenes, channel, self.parents)

    @property
    def gms(self) -> Gms:
        """Who runs this channel."""
        scene = self.scenes.get(self.channel)
        parents = self.parents.get(self.channel, scene.parents if scene else ())
        return self.campaign.gms((self.channel, *parents))

    def is_run_by(self, actor: Actor) -> bool:
        """Whether they are a GM here, of the whole campaign or only of this channel."""
        campaign = self.campaign
        return campaign.is_run_by(actor) or (bool(campaign.channel_gms) and self.gms.include(actor))

    @property
    def scene(self) -> Scene:
        return self.scenes.get(self.channel) or self._first_scene

    @cached_property
    def _first_scene(self) -> Scene:
        return Scene(channel=self.channel, state=self.game.scene_state())

    @property
    def conflict(self) -> Conflict | None:
        scene = self.scenes.get(self.channel)
        return scene.conflict if scene else None

    @property
    def seats(self) -> tuple[Seat, ...]:
        conflict = self.conflict
        return conflict.seats if conflict else ()

    @property
    def rules(self) -> Mapping[str, str]:
        return self.campaign.house_rules

    def rule(self, rule: HouseRule) -> str:
        return self.campaign.house_rules.get(rule.name, rule.default)

    @property
    def language(self) -> str:
        return self.rule(LANGUAGE)

    def combatants(self, *sides: Side) -> list[Character]:
        """Who is seated here, in turn order; on any side unless some are named."""
        return _on(sides, self._combatants)

    @cached_property
    def _combatants(self) -> list[Character]:
        return [self.characters[seat.character] for seat in self.seats]

    def standing(self, *sides: Side) -> list[Character]:
        """The combatants who are still in the fight."""
        return _on(sides, self._standing)

    @cached_property
    def _standing(self) -> list[Character]:
        return list(filter(self.can_fight, self._combatants))

    def can_fight(self, who: Character) -> bool:
        return who.in_play and not self.game.is_out(who)

    def present(self, *sides: Side) -> list[Character]:
        """Those standing whose players are not away."""
        away = {seat.character for seat in self.seats if seat.away}
        return [who for who in self.standing(*sides) if who.id not in away]

    def opponents(self, who: Character) -> list[Character]:
        sides = (Side.PARTY, Side.ALLY) if who.side is Side.FOE else (Side.FOE,)
        return self.standing(*sides)

    def party(self) -> list[Character]:
        """The campaign's player characters who have not retired."""
        return list(self._party)

    @cached_property
    def _party(self) -> list[Character]:
        everyone = _on((Side.PARTY,), self.characters.values())
        return [who for who in everyone if who.status is not Status.RETIRED]

    def living(self) -> list[Character]:
        """The party, and the retired whose Final Moments are still to be told."""
        return [who for who in self.characters.values() if who.is_pc and not who.ending]

    def fielded(self) -> list[Character]:
        """The foes and allies of every channel's conflict."""
        everyone = self.characters.values()
        return [who for who in everyone if not who.is_pc and who.channel is not None]

    def cast(self) -> list[Character]:
        """The party, less those who are tied up in another channel."""
        others = [s.conflict for s in self.scenes.values() if s.channel != self.channel]
        tied_up = {seat.character for conflict in others if conflict for seat in conflict.seats}
        here = (None, self.channel)
        return [who for who in self._party if who.channel in here and who.id not in tied_up]

    def party_here(self) -> list[Character]:
        """The player characters in the conflict or, with none seated, the cast."""
        return self.combatants(Side.PARTY) or self.cast()

    def known(self) -> list[Character]:
        """Everyone whom a player may name here."""
        return self._party + self.combatants(Side.ALLY, Side.FOE)

    def unseen(self) -> list[Character]:
        """Those whom only a GM may name: this channel's secret foes, then the roster."""
        return list(self._unseen)

    @cached_property
    def _unseen(self) -> list[Character]:
        places = (self.channel, None)
        found = [who for who in self.characters.values() if who.unseen and who.channel in places]
        return sorted(found, key=lambda who: (who.channel is None, who.name))

    def seated_in(self, who: Character) -> int | None:
        """The channel whose conflict they are in."""
        for scene in self.scenes.values():
            if scene.conflict and scene.conflict.seat(who.id):
                return scene.channel
        return None

    def prompts(self, kind: type[P]) -> list[P]:
        return [prompt for prompt in self.scene.prompts if isinstance(prompt, kind)]

    def prompt(self, id: str, kind: type[P]) -> P | None:
        for prompt in self.scene.prompts:
            if prompt.id == id and isinstance(prompt, kind):
                return prompt
        return None

    def contradiction(self) -> Text | None:
        """What is wrong, if documents from different times or places do not fit together."""
        conflicts = [scene.conflict for scene in self.scenes.values() if scene.conflict]
        seated = Counter(seat.character for conflict in conflicts for seat in conflict.seats)
        awaited = {id for s in self.scenes.values() for p in s.waits for id in p.characters}
        if not (seated.keys() | awaited) <= self.characters.keys():
            return _("a scene would name a character who is gone")
        if twice := [id for id, seats in seated.items() if seats > 1]:
            return _("{who} would be in two conflicts", who=self.characters[twice[0]])
        if any(conflict.turn and not conflict.seat(conflict.turn) for conflict in conflicts):
            return _("it would be the turn of someone who is not in the conflict")
        return None


def _on(sides: tuple[Side, ...], characters: Iterable[Character]) -> list[Character]:
    return [who for who in characters if who.side in sides] if sides else list(characters)
