"""Defense checks: everyone in danger rolls on one card, and damage is dealt out by rank."""

import re
from collections.abc import Callable, Mapping
from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation, checks, skills, wounds
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.d20 import Outcome
from rules.games.astro_inferno.house_rules import COVER_PRICE
from rules.games.astro_inferno.sheets import Adversary
from rules.games.astro_inferno.weapons import MAX_VALUE
from rules.games.astro_inferno.wounds import Wound
from rules.message import LabelledEnum, Text, _, listed, spaced
from rules.model import Model
from rules.moves import seating
from rules.moves.character_lookup import find_several
from rules.state.character import Character, Side
from rules.state.prompt import Prompt
from rules.state.table import Table
from rules.stored_message import StoredText
from rules.text import Story, entries, whole_number

MAX_DAMAGES = 20


class Result(LabelledEnum):
    SAFE = "safe", _("safe and sound")
    BARELY_SAFE = "barely-safe", _("barely safe")
    WOUNDED = "wounded", _("wounded")
    BADLY_WOUNDED = "badly-wounded", _("badly wounded")


class Guard(Model):
    """One character's defense check."""

    who: str
    check: Check
    covered_by: StoredText = ""
    covers: int = 0
    """The [+] spent on allies."""
    stands: bool = False
    """They have passed on straining and covering."""
    wound: Wound | None = None
    forfeited: int = 0
    """The unspent [+] of their check before."""

    @property
    def result(self) -> Result:
        roll = self.check.roll
        if roll.passed or self.covered_by:
            return Result.SAFE if roll.points else Result.BARELY_SAFE
        return Result.BADLY_WOUNDED if roll.outcome is Outcome.BOTCH else Result.WOUNDED

    @property
    def hurt(self) -> bool:
        return self.result in (Result.WOUNDED, Result.BADLY_WOUNDED)

    @property
    def points(self) -> int:
        return self.check.roll.points - self.covers


class Defense(Prompt):
    """It awaits whoever has yet to roll, and whoever could still prevent a wound."""

    kind: Literal["astro-inferno.defense"] = "astro-inferno.defense"
    about: ClassVar[Text] = _("a defense check")

    skill: str
    modifier: int = 0
    damages: tuple[int, ...]
    """One for each type of adversary, highest first."""
    secret: bool
    said: Story = ""
    guards: tuple[Guard, ...] = ()

    @property
    def blocks_close(self) -> bool:
        """A rolled wound may void a Fate roll, so no reveal comes before it."""
        return bool(self.damages) and any(guard.hurt for guard in self.guards)

    def subject(self, characters: Mapping[str, Character]) -> Text:
        hurt = listed(guard.check.name for guard in self.guards if guard.hurt)
        return _("a wound for {names}", names=hurt) if hurt else self.skill

    @property
    def unrolled(self) -> tuple[str, ...]:
        rolled = {guard.who for guard in self.guards}
        return tuple(id for id in self.characters if id not in rolled)

    @property
    def coverable(self) -> list[Guard]:
        return [guard for guard in self.guards if guard.result is Result.WOUNDED]

    def damage_for(self, guard: Guard) -> int:
        """Ties share the higher damage, and any failures left over take the lowest."""
        result = guard.check.roll.result
        rank = sum(other.hurt and other.check.roll.result > result for other in self.guards)
        return self.damages[min(rank, len(self.damages) - 1)]


class Defended(Event):
    defense: Defense
    news: Text
    last_roll: bool = False


def defend(
    play: Play,
    skill: str | None = None,
    who: str | None = None,
    damage: str | None = None,
    goal: int | None = None,
    modifier: int = 0,
) -> None:
    """`/astro defend`: a GM calls for defense checks, and a player rolls one, called or not."""
    me = seating.current(play)
    calls = [call for call in play.table.prompts(Defense) if me and me.id in call.unrolled]
    if me and calls and not (who or damage):
        asked = calls[0]
        aim = checks.aim_of(me, skill or asked.skill, goal, asked.modifier + modifier)
        _roll(play, asked, me, aim)
    elif not (who or damage) and (play.actor.acting_as or not play.is_gm):
        _roll_uncalled(play, skill, goal, modifier)
    elif goal is not None and play.is_gm:
        raise RuleError(
            _("Each defender has their own goal. Name one with “as”, or use “modifier”.")
        )
    else:
        call(play, skill or skills.DEFENSE_TREES[0], who, damage, modifier)


def _roll_uncalled(play: Play, skill: str | None, goal: int | None, modifier: int) -> None:
    """The GM asked out loud. With nobody to rank it against, it deals no damage."""
    conflict, who = play.conflict, seating.acting(play)
    _require_defender(who)
    if not skill and goal is None:
        raise RuleError(
            _("No defense awaits {who}. To roll one anyway, type “skill” or “goal”.", who=who)
        )
    if any(guard.who == who.id for one in play.table.prompts(Defense) for guard in one.guards):
        raise RuleError(
            _(
                "{who} has already rolled the defense that is open in {conflict}.",
                who=who,
                conflict=conflict.called,
            )
        )
    aim = checks.aim_of(who, skill, goal, modifier)
    defense = _rolled(play, Defense(skill=aim.skill, damages=(), secret=False), who, aim)
    if may_strain(play.table, defense.guards[0]):
        play.ask(defense.evolve(characters=(who.id,), said=play.actor.says))
    else:
        _deal(play, defense, _defends(who, defense))


def _require_defender(who: Character) -> None:
    if not who.is_pc or not who.in_play:
        raise RuleError(_("{who} rolls no defense. Only player characters in play do.", who=who))


def call(
    play: Play,
    skill: str,
    who: str | None = None,
    damage: str | None = None,
    modifier: int = 0,
) -> None:
    conflict, table = play.conflict, play.table
    play.require_gm(_("call for defense checks"))
    named = find_several(play, who) if who else table.present(Side.PARTY)
    for one in named:
        _require_defender(one)
        seating.take_seat(play, one)
    if not named:
        raise RuleError(
            _("Nobody in {conflict} can defend. Name someone as “who”.", conflict=conflict.called)
        )
    play.ask(
        Defense(
            characters=tuple(one.id for one in named),
            skill=skills.named(skill),
            modifier=modifier,
            damages=tuple(sorted(_typed(damage) if damage else _by_type(table), reverse=True)),
            secret=not damage and any(foe.veiled for foe in table.standing(Side.FOE)),
            said=play.actor.says,
        )
    )


def roll(play: Play, prompt: str, instead: str = "") -> None:
    """Roll what was called for, or a skill or a number typed in its place."""
    defense = _opened(play, prompt)
    who = _whose(play, defense.unrolled, _("No character of yours has a roll to make here."))
    aim = checks.aim_from(who, instead.strip() or defense.skill)
    _roll(play, defense, who, aim.evolve(modifier=defense.modifier))


def strain(play: Play, prompt: str) -> None:
    defense = _opened(play, prompt)
    nobody = _("No character of yours has a roll to strain here.")
    who, guard = _guard(play, defense, lambda g: may_strain(play.table, g), nobody)
    guard = guard.evolve(check=checks.strain(play, who, guard.check))
    _go_on(play, _with(defense, guard), _("{who} strains: {result}", who=who, result=guard.result))


def cover(play: Play, prompt: str, ally: str) -> None:
    """Defense [+] make a wounded ally barely safe."""
    defense = _opened(play, prompt)
    nobody = _("No character of yours has a defense [+] to spend here.")
    who, guard = _guard(play, defense, lambda g: may_cover(play.table, g), nobody)
    saved = next((other for other in defense.coverable if other.who == ally), None)
    if saved is None:
        raise RuleError(_("They no longer need cover. The card has the latest."))
    guards = (
        guard.evolve(covers=guard.covers + cover_price(play.table)),
        saved.evolve(covered_by=who.label),
    )
    _go_on(play, _with(defense, *guards), _("{who} covers {ally}", who=who, ally=saved.check.name))


def let_stand(play: Play, prompt: str) -> None:
    defense = _opened(play, prompt)
    nobody = _("No character of yours has a choice to make here.")
    who, guard = _guard(play, defense, lambda g: g.who in defense.characters, nobody)
    _go_on(play, _with(defense, guard.evolve(stands=True)), _("{who} lets it stand", who=who))


def resolve(play: Play, prompt: str) -> None:
    """The GM rolls for whoever has not, and deals the damage now."""
    play.require_gm(_("resolve a defense for everyone"))
    defense = play.prompt(prompt, Defense)
    for who in map(play.fresh, defense.unrolled):
        aim = checks.aim_of(who, defense.skill, None, defense.modifier)
        defense = _rolled(play, defense, who, aim)
    _deal(play, defense, _("The GM resolves the defense"))


def excuse(play: Play, who: Character) -> None:
    """They are leaving, and the others' wounds must not lapse with them."""
    for defense in play.table.prompts(Defense):
        if defense.characters == (who.id,) and defense.guards:
            _deal(play, defense, "")


def may_strain(table: Table, guard: Guard) -> bool:
    """Whether straining would spare them a wound."""
    who = table.characters.get(guard.who)
    return who is not None and guard.hurt and checks.worth_straining(table.rules, who, guard.check)


def cover_price(table: Table) -> int:
    return int(table.rule(COVER_PRICE))


def may_cover(table: Table, guard: Guard) -> bool:
    return guard.points >= cover_price(table)


def _opened(play: Play, prompt: str) -> Defense:
    """Anyone may press: what they can do depends on their own roll."""
    return play.table.prompt(prompt, Defense) or play.prompt(prompt, Defense)


def _whose(play: Play, ids: tuple[str, ...], nobody: Text) -> Character:
    if not any(play.controls(play.fresh(id)) for id in ids):
        raise RuleError(spaced(nobody, _("The card shows who does.")))
    return seating.answering(play, ids)


def _guard(
    play: Play, defense: Defense, able: Callable[[Guard], bool], nobody: Text
) -> tuple[Character, Guard]:
    guards = {g.who: g for g in defense.guards if play.conflict.seat(g.who) and able(g)}
    who = _whose(play, tuple(guards), nobody)
    return who, guards[who.id]


def _with(defense: Defense, *changed: Guard) -> Defense:
    guards = {guard.who: guard for guard in (*defense.guards, *changed)}
    return defense.evolve(guards=tuple(guards.values()))


def _rolled(play: Play, defense: Defense, who: Character, aim: checks.Aim) -> Defense:
    lost = activation.lapse(play, who)
    return _with(defense, Guard(who=who.id, check=checks.roll(play, who, aim), forfeited=lost))


def _roll(play: Play, defense: Defense, who: Character, aim: checks.Aim) -> None:
    defense = _rolled(play, defense, who, aim)
    _go_on(play, defense, _defends(who, defense), rolled=True)


def _defends(who: Character, defense: Defense) -> Text:
    return _("{who} defends: {result}", who=who, result=defense.guards[-1].result)


def _go_on(play: Play, defense: Defense, news: Text, rolled: bool = False) -> None:
    deciding = [
        guard.who
        for guard in defense.guards
        if not guard.stands
        and play.conflict.seat(guard.who)
        and (may_strain(play.table, guard) or (may_cover(play.table, guard) and defense.coverable))
    ]
    if awaited := (*defense.unrolled, *deciding):
        defense = play.revise(defense, characters=awaited)
        play.emit(Defended(defense, news, last_roll=rolled and not defense.unrolled))
    else:
        _deal(play, defense, news)


def _deal(play: Play, defense: Defense, news: Text) -> None:
    play.withdraw(defense)
    guards = []
    for guard in defense.guards:
        if guard.hurt and defense.damages and (who := play.table.characters.get(guard.who)):
            armored = guard.result is Result.WOUNDED
            guard = guard.evolve(wound=wounds.wound(play, who, defense.damage_for(guard), armored))
        guards.append(guard)
    play.emit(Defended(defense.evolve(characters=(), guards=guards), news))


def _typed(damage: str) -> list[int]:
    damages = [whole_number(word) for entry in entries(damage) for word in entry.split()]
    if not 0 < len(damages) <= MAX_DAMAGES or not all(0 <= one <= MAX_VALUE for one in damages):
        raise RuleError(
            _(
                "Type up to {count} numbers from 0 to {most}, such as “6, 3”.",
                count=MAX_DAMAGES,
                most=MAX_VALUE,
            )
        )
    return damages


def _by_type(table: Table) -> list[int]:
    """Numbered copies of a foe are one type."""
    types = {
        (re.sub(r" \d+$", "", foe.name), foe.sheet_as(Adversary).damage)
        for foe in table.standing(Side.FOE)
    }
    return [damage for _, damage in types if damage]
