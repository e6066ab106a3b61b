"""A character's wounds, and the rest that heals them."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation
from rules.games.astro_inferno.house_rules import ARMOR, THRESHOLD, WOUND, numbers_of
from rules.games.astro_inferno.sheets import Singer
from rules.message import _, dotted, listed, ngettext, spaced
from rules.model import Model
from rules.state.character import Character
from rules.stored_message import StoredText


class Wound(Model):
    name: StoredText
    damage: int
    armor: int
    """What counted against it."""
    hp_before: int
    hp: int
    threshold: int
    rolled: StoredText = ""
    """Any dice that house rules threw for it."""

    @property
    def cost(self) -> int:
        return max(self.damage - self.armor, 0)

    @property
    def permanent(self) -> bool:
        return 0 < self.threshold < self.cost


class Wounded(Event):
    wound: Wound


def wound(play: Play, who: Character, amount: int, armored: bool) -> Wound:
    sheet = play.fresh(who).sheet_as(Singer)
    rules, numbers, hp = play.table.rules, numbers_of(sheet), sheet.left("HP")
    casts = [WOUND.given(rules, numbers, damage=amount).roll(play.dice)]
    amount, armor = max(casts[0].total, 0), 0
    if armored:
        casts.append(ARMOR.given(rules, numbers, damage=amount).roll(play.dice))
        armor = max(casts[1].total, 0)
    words = (_("damage {dice}", dice=casts[0]), _("armor {dice}", dice=casts[-1]))
    sheet = sheet.with_pool("HP", hp - max(amount - armor, 0))
    play.change(who, sheet=sheet)
    if sheet.left("HP") == 0:
        activation.lapse(play, who)
    return Wound(
        name=who.label,
        damage=amount,
        armor=armor,
        hp_before=hp,
        hp=sheet.left("HP"),
        threshold=THRESHOLD.number(rules, numbers),
        rolled=dotted(*(said for said, cast in zip(words, casts, strict=False) if cast.thrown)),
    )


def rest(play: Play, hours: int) -> None:
    """The living regain 1 HP an hour."""
    play.require_gm(_("call a rest"))
    if play.in_conflict:
        raise RuleError(
            _(
                "Nobody rests in {conflict}. Close it first, or use /set.",
                conflict=play.conflict.called,
            )
        )
    gains = []
    for who in play.table.cast():
        sheet = who.sheet_as(Singer)
        if 0 < (hp := sheet.left("HP")) < sheet.most("HP"):
            sheet = sheet.with_pool("HP", hp + hours)
            play.change(who, sheet=sheet)
            gains.append(spaced(who, hp, "→", sheet.left("HP")))
    rested = ngettext(
        "The party rests for {count} hour.", "The party rests for {count} hours.", hours
    )
    healed = _("HP: {gains}.", gains=listed(gains)) if gains else _("Nobody regains HP.")
    play.note(spaced(rested, healed))
