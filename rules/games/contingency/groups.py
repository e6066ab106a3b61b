"""Group challenges: everyone rolls, and the leader's roll settles it."""

from typing import ClassVar, Literal

from rules.engine.events import Asked
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.contingency.actions import Hand
from rules.games.contingency.house_rules import GROUP_CRITICAL
from rules.games.contingency.sheet import MAX_TOKENS
from rules.games.contingency.stage import change_stage, stage_of
from rules.message import Text, _, listed
from rules.state.character import Character
from rules.state.fate import Outcome
from rules.state.prompt import Lasts, Prompt
from rules.state.table import Table

SMALLEST, LARGEST = 3, 12


class Group(Prompt):
    """Awaits those who have yet to roll, the leader last."""

    kind: Literal["contingency.group"] = "contingency.group"
    about: ClassVar[Text] = _("a group challenge")
    lasts: ClassVar[Lasts] = Lasts.SCENE

    concerns: str
    """The leader."""
    dice: int = 0
    pressure: int = 0

    @property
    def followers(self) -> list[str]:
        return [id for id in self.characters if id != self.concerns]

    @property
    def asks_anew(self) -> bool:
        return not self.followers


def group_of(table: Table, who: Character) -> Group | None:
    return next((group for group in table.prompts(Group) if who.id in group.characters), None)


def with_group(table: Table, who: Character, hand: Hand) -> Hand:
    """The leader's hand gains what the others earned, once they have all rolled."""
    group = group_of(table, who)
    if group is None or group.concerns != who.id:
        return hand
    if group.followers:
        names = listed(table.characters[id] for id in group.followers)
        raise RuleError(
            _(
                "{who} leads a group challenge, and rolls after {names}. A GM can answer or "
                "cancel in /waiting.",
                who=who,
                names=names,
            )
        )
    return hand.plus(group.dice, group.pressure, "group")


def count(play: Play, who: Character, outcome: Outcome) -> None:
    """An awaited character's next action roll is their part in the challenge."""
    if (group := group_of(play.table, who)) is None:
        return
    if group.concerns == who.id:
        play.answer(group.id, Group)
        play.note(_("The group challenge is settled: {outcome}.", outcome=outcome))
        return
    leader = play.fresh(group.concerns)
    helped, botched = outcome >= Outcome.MIXED, outcome is Outcome.DISASTROUS
    dice = int(play.rule(GROUP_CRITICAL)) if outcome is Outcome.CRITICAL else int(helped)
    if helped:
        play.note(_("{leader} gains +{dice}d for the group challenge.", leader=leader, dice=dice))
    else:
        change_stage(play, scene_tokens=min(stage_of(play.table).scene_tokens + 1, MAX_TOKENS))
        play.note(
            _("The GM gains a Tension Token, and {leader} +1 Pressure.", leader=leader)
            if botched
            else _("The GM gains a Tension Token.")
        )
    group = play.revise(
        group,
        characters=[id for id in group.characters if id != who.id],
        dice=group.dice + dice,
        pressure=group.pressure + botched,
    )
    if group.asks_anew:
        play.emit(Asked(group))
