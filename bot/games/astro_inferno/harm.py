"""Damage to adversaries, and wounds."""

from bot.cards.actions import Action, ActionCall, view
from bot.cards.card import Button, Card, Field, Form, Style, Tone
from bot.cards.goals import open_goals_warning
from bot.cards.markup import bold, dotted, esc, number
from bot.cards.render import Cards, event_card
from bot.games.astro_inferno import words
from rules.engine.play import Play
from rules.games.astro_inferno import harm, wounds
from rules.games.astro_inferno.activation import Activation
from rules.games.astro_inferno.sheets import Adversary
from rules.games.astro_inferno.wounds import Wound
from rules.state.character import Side
from rules.state.table import Table
from rules.text import counted

APPLY = Action("astro.apply", harm.apply)


def damage_buttons(held: Activation) -> list[Button]:
    if held.hit is None or not held.unapplied:
        return []
    return [
        Button(f"Apply {held.hit.damage} damage", APPLY(held.id, held.hit.size), Style.MAIN),
        Button("Other amount", damage_form(held.id)),
    ]


def waiting_damage(held: Activation) -> str:
    blow = held.hit
    return f"{esc(held.check.name)}'s {blow.damage} to {esc(words.marks(blow))}" if blow else ""


def last_blow_warning(table: Table, held: Activation) -> str:
    if held.hit is None or not held.unapplied:
        return ""
    aimed = held.hit.heads_to_hit
    falling = [
        foe
        for foe in table.standing(Side.FOE)
        if foe.id in aimed and (foe.veiled or harm.once_applied(table, foe).fallen)
    ]
    return open_goals_warning(table, *falling) if falling else ""


def mortality(sheet: Adversary) -> str:
    total = f"mortality {number(sheet.end_goal)}"
    parts = f" ({number(sheet.mortality)} + {sheet.highest_damage} damage)"
    return total + parts if sheet.highest_damage else total


def wound_text(wound: Wound) -> str:
    armor = f"{wound.damage} − {wound.armor} armor" if wound.armor else ""
    truth = "a permanent wound truth" if wound.permanent else "a wound truth" if wound.cost else ""
    after = "dies, and enters the death dream" if wound.hp == 0 else truth
    return dotted(armor, f"HP {wound.hp_before} → **{wound.hp}**", after)


@view("astro.amount")
def damage_form(play: Play, prompt: str) -> Form:
    return amount_form(play, prompt, APPLY(prompt, None))


def amount_form(play: Play, prompt: str, call: ActionCall) -> Form:
    _, blow = harm.to_apply(play, prompt)
    field = Field("amount", "What each target takes", str(blow.damage), long=False, limit=4)
    return Form("Damage", call, [field])


@event_card.register
def _struck(event: harm.Struck, table: Table) -> Cards:
    foe, before = event.foe, event.before
    sheet = foe.sheet_as(Adversary)
    takes = f"{event.damage} damage to {bold(foe.name)}"
    if sheet.fallen or (foe.veiled and not foe.unseen):
        return Card(lines=[dotted(takes, "down" if sheet.fallen else "")])
    felled = before.heads - sheet.heads
    losses = f"{counted(felled, 'falls', 'fall')}, {sheet.heads} left" if felled else ""
    unmoved = "no new highest" if sheet.highest_damage == before.highest_damage else ""
    return Card(lines=[dotted(takes, losses or unmoved, mortality(sheet))])


@event_card.register
def _wounded(event: wounds.Wounded, table: Table) -> Cards:
    wound = event.wound
    tone = Tone.DIRE if wound.hp == 0 else Tone.BAD if wound.cost else Tone.PLAIN
    return Card(f"{wound.cost} damage to {esc(wound.name)}", [wound_text(wound)], tone)
