"""One move in progress."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from rules.dice.source import Dice
from rules.engine.events import Asked, Chronicled, Event, Lapsed, Noted
from rules.engine.game import Game
from rules.engine.records import Record, Records
from rules.errors import RuleError
from rules.message import Text, _, listed
from rules.state.actor import BOT_ABSENT, Actor
from rules.state.campaign import Campaign
from rules.state.caps import WAITS
from rules.state.character import Character
from rules.state.house_rules import HouseRule
from rules.state.prompt import Prompt
from rules.state.ruleset import Ruleset
from rules.state.scene import Conflict, Scene
from rules.state.table import Table

P = TypeVar("P", bound=Prompt)

NO_CONFLICT = _("No conflict is open here. Start one with /conflict start.")


class Play:
    """Gathers a move's new table and events. The table that it was given is never touched.

    A `Character` in hand is a snapshot: after a call that may have changed it, use `fresh`.
    """

    def __init__(self, table: Table | None, actor: Actor, dice: Dice, records: Records) -> None:
        self.before = table
        self.maybe_table = table
        self.actor = actor
        self.dice = dice
        self.records = records
        self.events: list[Event] = []
        self.kept: list[Record] = []
        self.private = False
        """Set when the move touches something unseen, so that only the actor hears of it."""
        self.for_secret_foe = False
        """Set when the one who acts is a foe whose numbers are secret."""

    # Reading

    @property
    def table(self) -> Table:
        if self.maybe_table is None:
            raise self._no_conflict()
        return self.maybe_table

    @property
    def game(self) -> Game[Play]:
        return cast("Game[Play]", self.table.game)

    @property
    def campaign(self) -> Campaign:
        if self.maybe_table is None:
            raise RuleError(
                _(
                    "This channel has no campaign. "
                    "Make one with /conflict start or /campaign create."
                )
            )
        return self.maybe_table.campaign

    @property
    def scene(self) -> Scene:
        return self.table.scene

    @property
    def conflict(self) -> Conflict:
        if (conflict := self.table.conflict) is None:
            raise RuleError(NO_CONFLICT)
        return conflict

    @property
    def in_conflict(self) -> bool:
        return self.maybe_table is not None and self.maybe_table.conflict is not None

    def fresh(self, who: Character | str) -> Character:
        """A character as they are now, given a snapshot or an id."""
        found = self.table.characters.get(who if isinstance(who, str) else who.id)
        if found is None:
            raise RuleError(_("That character is no longer here."))
        return found

    def rule(self, rule: HouseRule) -> str:
        """As `Table.rule`, for a move that also works with no campaign."""
        return self.maybe_table.rule(rule) if self.maybe_table else rule.default

    def plays(self, game: type[Ruleset]) -> bool:
        return self.maybe_table is not None and isinstance(self.maybe_table.game, game)

    def _no_conflict(self, advice: Text = NO_CONFLICT) -> RuleError:
        return RuleError(BOT_ABSENT if self.actor.bot_absent else advice)

    def require_campaign(self) -> Campaign:
        return self.campaign

    def require_conflict(self) -> None:
        if not self.in_conflict:
            raise self._no_conflict()

    def require_game(self, game: type[Ruleset]) -> None:
        if self.maybe_table is None:
            raise self._no_conflict(
                _(
                    "No conflict is open here. Start one with /conflict start game:{key}.",
                    key=game.key,
                )
            )
        if not self.plays(game):
            raise RuleError(
                _(
                    "This channel plays {game}. Start {wanted} in another channel.",
                    game=self.game.title,
                    wanted=game.title,
                )
            )

    # Who may

    @property
    def is_gm(self) -> bool:
        return self.maybe_table is not None and self.maybe_table.is_run_by(self.actor)

    @property
    def is_campaign_gm(self) -> bool:
        """A GM of the whole campaign, and not just of this channel."""
        return self.maybe_table is not None and self.campaign.is_run_by(self.actor)

    def require_gm(self, doing: Text) -> None:
        if not (self.campaign.is_run_by(self.actor) or self.is_gm):
            raise RuleError(
                _("Only a GM can {doing}. /campaign show says who to ask.", doing=doing)
            )

    def require_campaign_gm(self, doing: Text) -> None:
        self.require_gm(doing)
        if not self.is_campaign_gm:
            raise RuleError(
                _("Only a GM of the whole campaign can {doing}. See /campaign show.", doing=doing)
            )

    def controls(self, who: Character) -> bool:
        if who.owner == self.actor.user or self.is_campaign_gm:
            return True
        # A channel's own GM has no say over someone who is busy in another.
        here = (None, self.table.channel) if self.is_gm else ()
        return who.channel in here and self.table.seated_in(who) in here

    def require_control(self, who: Character) -> None:
        if not self.controls(who):
            raise RuleError(_("{who} is not your character. Ask their player or a GM.", who=who))

    # Changing

    def put(self, who: Character) -> Character:
        t = self.table
        characters = {**t.characters, who.id: who}
        self.maybe_table = Table(t.game, t.campaign, characters, t.scenes, t.channel, t.parents)
        return who

    def discard(self, who: Character) -> None:
        t = self.table
        characters = {id: other for id, other in t.characters.items() if id != who.id}
        self.maybe_table = Table(t.game, t.campaign, characters, t.scenes, t.channel, t.parents)

    def change(self, who: Character, /, **changes: Any) -> Character:
        return self.put(self.fresh(who).evolve(**changes))

    def change_sheet(self, who: Character, /, **changes: Any) -> Character:
        return self.change(who, sheet=self.fresh(who).sheet.evolve(**changes))

    def change_campaign(self, **changes: Any) -> None:
        t = self.table
        campaign = t.campaign.evolve(**changes)
        self.maybe_table = Table(t.game, campaign, t.characters, t.scenes, t.channel, t.parents)

    def change_scene(self, **changes: Any) -> None:
        t = self.table
        parents = t.parents.get(t.channel, t.scene.parents)
        scenes = {**t.scenes, t.channel: t.scene.evolve(parents=parents, **changes)}
        self.maybe_table = Table(t.game, t.campaign, t.characters, scenes, t.channel, t.parents)

    def change_conflict(self, **changes: Any) -> None:
        self.change_scene(conflict=self.conflict.evolve(**changes))

    def change_seat(self, who: Character, /, **changes: Any) -> None:
        seats = [s.evolve(**changes) if s.character == who.id else s for s in self.conflict.seats]
        self.change_conflict(seats=seats)

    @contextmanager
    def elsewhere(self, channel: int) -> Iterator[None]:
        """Act on another channel's scene. What happens there is told there."""
        here, events = self.table.channel, self.events
        self.maybe_table, self.events = self.table.at(channel), []
        yield
        events.append(Elsewhere(channel, tuple(self.events)))
        self.maybe_table, self.events = self.table.at(here), events

    # Reporting

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def note(self, text: Text) -> None:
        self.emit(Noted(text))

    def whisper(self, text: Text) -> None:
        self.emit(Noted(text, private=True))

    def chronicle(self, text: Text) -> None:
        self.emit(Chronicled(text))

    def keep(self, record: Record) -> None:
        self.kept.append(record)

    # Waiting

    def ask(self, prompt: P) -> P:
        """Store a prompt under a new id, and post its card."""
        tag, makers = self.actor.tag, [other.maker for other in self.scene.prompts]
        WAITS.require_room(len(makers), makers.count(tag), exempt=self.is_gm)
        prompt = prompt.evolve(id=self.dice.token(10), maker=tag)
        self.change_scene(prompts=(*self.scene.prompts, prompt))
        self.emit(Asked(prompt))
        return prompt

    def prompt(self, id: str, kind: type[P]) -> P:
        """A prompt that is still open, and that the actor may answer."""
        prompt = self.maybe_table.prompt(id, kind) if self.maybe_table else None
        if prompt is None:
            raise RuleError(_("That is already settled. /conflict show has the latest."))
        if not self.may_answer(prompt):
            names = [self.fresh(id) for id in prompt.characters[:3]]
            raise RuleError(
                _("That button is for {names}.", names=listed([*names, _("a GM")], "or"))
            )
        return prompt

    def may_answer(self, prompt: Prompt) -> bool:
        return self.is_gm or any(self.controls(self.fresh(id)) for id in prompt.characters)

    def answer(self, id: str, kind: type[P]) -> P:
        """Consume a prompt, so that a second press finds nothing."""
        prompt = self.prompt(id, kind)
        self.withdraw(prompt)
        return prompt

    def revise(self, prompt: P, /, **changes: Any) -> P:
        """Update a prompt that stays open, such as one that several players answer."""
        revised = prompt.evolve(**changes)
        self.change_scene(prompts=[revised if p.id == prompt.id else p for p in self.scene.prompts])
        return revised

    def release(self, prompt: P, who: Character) -> P:
        """The prompt stays open, but no longer awaits this character."""
        return self.revise(prompt, characters=[id for id in prompt.characters if id != who.id])

    def withdraw(self, prompt: Prompt) -> None:
        """Take away a prompt that the caller has settled, and tells the table about."""
        self._remove({prompt.id})

    def drop(self, lapsed: Callable[[Prompt], bool]) -> None:
        """Take away prompts that nobody has answered. The table hears of each that was owed."""
        if not (dropped := list(filter(lapsed, self.scene.prompts))):
            return
        if owed := [prompt for prompt in dropped if prompt.owed]:
            self.emit(Lapsed(owed, self.table.characters))
        self._remove({prompt.id for prompt in dropped})

    def _remove(self, ids: set[str]) -> None:
        prompts = self.scene.prompts
        left = [prompt for prompt in prompts if prompt.id not in ids]
        if len(left) < len(prompts):
            self.change_scene(prompts=left)


class Elsewhere(Event):
    channel: int
    events: tuple[Event, ...]
