"""The one benefit that each player takes from a character scene."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime.parts import Condition, Eidolon, Part, Trait, named, with_part
from rules.games.anima_prime.sheet import Hero
from rules.message import LabelledEnum, Text, _
from rules.moves import effects
from rules.moves.seating import answering
from rules.state.character import Character
from rules.state.prompt import Lasts, Prompt
from rules.text import pick_word


class Benefit(LabelledEnum):
    HEAL = "Heal", _("Heal")
    REFILL = "Refill", _("Refill")
    TRAIT = "Check a trait", _("Check a trait")
    EIDOLON = "Heal an eidolon", _("Heal an eidolon")


class Respite(Prompt):
    kind: Literal["anima-prime.respite"] = "anima-prime.respite"
    about: ClassVar[Text] = _("a scene's benefit")
    lasts: ClassVar[Lasts] = Lasts.SCENE
    optional: ClassVar[bool] = True


class WhichOne(Event):
    """Several traits or eidolons could take the benefit."""

    prompt: Respite
    who: Character
    benefit: Benefit
    names: list[str]


def offer(play: Play) -> None:
    if lacking := [who.id for who in play.table.cast() if who.in_play and wanted(who)]:
        play.ask(Respite(characters=tuple(lacking)))


def wanted(who: Character) -> list[Benefit]:
    """The benefits that would do them any good."""
    sheet = who.sheet_as(Hero)
    lacks = {
        Benefit.HEAL: sheet.wounds > 0,
        Benefit.REFILL: sheet.action < sheet.action_cap,
        Benefit.TRAIT: bool(_unchecked(sheet)),
        Benefit.EIDOLON: bool(_hurt(sheet)),
    }
    return [benefit for benefit in Benefit if lacks[benefit]]


def take(play: Play, prompt: str | None, benefit: Benefit, name: str | None = None) -> None:
    """A button names its prompt; the command takes whichever is open."""
    respite = next((p for p in play.table.prompts(Respite) if prompt in (None, p.id)), None)
    if respite is None or not play.may_answer(respite):
        raise RuleError(
            _("You have no benefit to take. A scene gives just one, and none if you lack nothing.")
        )
    who = answering(play, respite.characters)
    if benefit not in wanted(who):
        raise RuleError(_("{who} would gain nothing from that. Pick another benefit.", who=who))
    sheet = who.sheet_as(Hero)
    if benefit is Benefit.REFILL:
        play.change_sheet(who, action=sheet.action_cap)
        play.note(
            _(
                "{who} refills their Action Pool: {was} → {now}.",
                who=who,
                was=sheet.action,
                now=sheet.action_cap,
            )
        )
    elif benefit is Benefit.HEAL:
        if play.table.seated_in(who) and (sheet.defeated or effects.has(who, Condition.DISEASED)):
            raise RuleError(_("{who} cannot heal in this conflict. Pick another benefit.", who=who))
        play.change_sheet(who, wounds=sheet.wounds - 1)
        play.note(
            _("{who} heals: wounds {was} → {now}.", who=who, was=sheet.wounds, now=sheet.wounds - 1)
        )
    else:
        parts: list[Part] = [*(_unchecked(sheet) if benefit is Benefit.TRAIT else _hurt(sheet))]
        names = [part.name for part in parts]
        if not name and len(names) > 1:
            play.emit(WhichOne(respite, who, benefit, names))
            return
        _restore(play, who, benefit, pick_word(name or names[0], names, _("choice")))
    lapse(play, who)


def lapse(play: Play, who: Character) -> None:
    """A benefit cannot be saved for the middle of a fight: acting gives it up."""
    for respite in play.table.prompts(Respite):
        play.release(respite, who)
    play.drop(lambda prompt: isinstance(prompt, Respite) and not prompt.characters)


def _restore(play: Play, who: Character, benefit: Benefit, name: str) -> None:
    sheet = who.sheet_as(Hero)
    if benefit is Benefit.TRAIT:
        play.change_sheet(who, traits=with_part(sheet.traits, Trait(name=name, checked=True)))
        play.note(_("{who} checks {name}, which is good for one reroll.", who=who, name=name))
        return
    eidolon = named(sheet.eidolons, name, _("eidolon"))
    healed = eidolon.evolve(wounds=eidolon.wounds - 1)
    play.change_sheet(who, eidolons=with_part(sheet.eidolons, healed))
    play.note(
        _(
            "{who} heals {name}: wounds {was} → {now}.",
            who=who,
            name=name,
            was=eidolon.wounds,
            now=healed.wounds,
        )
    )


def _unchecked(sheet: Hero) -> list[Trait]:
    return [trait for trait in sheet.traits if not trait.checked]


def _hurt(sheet: Hero) -> list[Eidolon]:
    return [eidolon for eidolon in sheet.eidolons if eidolon.wounds]
