"""Damage to adversaries, and wounds."""

from bot.cards.actions import Action, ActionCall, view
from bot.cards.blocks import Arithmetic
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.forms import Field, Form
from bot.cards.goals import open_goals_warning
from bot.cards.render import Cards, event_card
from bot.games.astro_inferno import words
from rules.engine.play import Play
from rules.games.astro_inferno import harm, wounds
from rules.games.astro_inferno.activation import Activation
from rules.games.astro_inferno.sheets import Adversary
from rules.games.astro_inferno.wounds import Wound
from rules.message import Text, _, bold, dotted, ngettext
from rules.state.character import Side
from rules.state.table import Table

APPLY = Action("astro.apply", harm.apply)


def damage_buttons(held: Activation) -> list[Button]:
    if held.hit is None or not held.unapplied:
        return []
    return [
        Button(
            _("Apply {damage} damage", damage=held.hit.damage),
            APPLY(held.id, held.hit.size),
            Style.MAIN,
        ),
        Button(_("Other amount"), damage_form(held.id)),
    ]


def waiting_damage(table: Table, held: Activation) -> Text:
    """Unlike the hit's own card, by the names that they have now."""
    if (blow := held.hit) is None:
        return ""

    def name(id: str, then: Text) -> Text:
        who = table.characters.get(id)
        return who.label if who and not who.unseen else then

    return _(
        "{name}'s {damage} to {targets}",
        name=name(next(iter(held.characters), ""), held.check.name),
        damage=blow.damage,
        targets=words.marks(name(mark.id, mark.name) for mark in blow.marks),
    )


def last_blow_warning(table: Table, held: Activation) -> Text:
    if held.hit is None or not (table.scene.goals and held.unapplied):
        return ""
    aimed = held.hit.heads_to_hit
    falling = [
        foe
        for foe in table.standing(Side.FOE)
        if foe.id in aimed and (foe.veiled or harm.once_applied(table, foe).fallen)
    ]
    return open_goals_warning(table, *falling) if falling else ""


def mortality(sheet: Adversary) -> Text:
    total, base, damage = sheet.end_goal, sheet.mortality, sheet.highest_damage
    if damage:
        return _(
            "mortality {total} ({base} + {damage} damage)", total=total, base=base, damage=damage
        )
    return _("mortality {mortality}", mortality=total)


def wound_text(wound: Wound) -> Text:
    armor = (
        _("{damage} − {armor} armor", damage=wound.damage, armor=wound.armor) if wound.armor else ""
    )
    truth = _("a permanent wound truth") if wound.permanent else _("a wound truth")
    after = _("dies, and enters the death dream") if wound.hp == 0 else truth if wound.cost else ""
    change = _("HP {old} → {new}", old=wound.hp_before, new=bold(wound.hp))
    return dotted(wound.rolled, armor, change, after)


@view("astro.amount")
def damage_form(play: Play, prompt: str) -> Form:
    return amount_form(play, prompt, APPLY(prompt, None))


def amount_form(play: Play, prompt: str, call: ActionCall) -> Form:
    blow = harm.to_apply(play, prompt)[1]
    field = Field("amount", _("What each target takes"), str(blow.damage), long=False, limit=4)
    return Form(_("Damage"), call, [field])


@event_card.register
def _struck(event: harm.Struck, table: Table) -> Cards:
    foe, before = event.foe, event.before
    sheet = foe.sheet_as(Adversary)
    takes = _("{damage} damage to {who}", damage=event.damage, who=bold(foe))
    if sheet.fallen or (foe.veiled and not foe.unseen):
        return Card(lines=[dotted(takes, _("down") if sheet.fallen else "")])
    felled = before.heads - sheet.heads
    news = _("no new highest") if sheet.highest_damage == before.highest_damage else ""
    if felled:
        news = ngettext(
            "{count} falls, {left} left", "{count} fall, {left} left", felled, left=sheet.heads
        )
    return Card(lines=[dotted(takes, news, mortality(sheet))])


@event_card.register
def _wounded(event: wounds.Wounded, table: Table) -> Cards:
    wound = event.wound
    tone = Tone.DIRE if wound.hp == 0 else Tone.BAD if wound.cost else Tone.PLAIN
    title = _("{damage} damage to {who}", damage=wound.cost, who=wound.name)
    return Card(title, [Arithmetic(wound_text(wound))], tone)
