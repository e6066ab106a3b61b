"""What the two games put on the board, on a turn's card and behind `My turn`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from bot.cards.actions import Action
from bot.cards.blocks import Arithmetic, Beside, Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, one_of
from bot.cards.effects import END, effect_form
from bot.cards.foe_forms import numbers_field
from bot.cards.foes import names_of
from bot.cards.form_parts import short_field
from bot.cards.forms import Form
from bot.cards.phrases import action_title
from bot.cards.render import Cards, event_card
from bot.games.d20 import sheets
from bot.games.d20.aiming import ACT, aim, numbers_of, prospect
from bot.games.d20.files import import_form
from bot.games.d20.save_form import save_form
from bot.games.d20.words import plight, plight_of
from bot.games.freeform.cards import (
    FreeformCards,
    change_text,
    group_controls,
    health_text,
    unmetered,
)
from rules.engine.play import Play
from rules.games.d20 import actions, checks, deeds, resting, upkeep
from rules.games.d20.actions import Order
from rules.games.d20.deeds import Deed
from rules.games.d20.edition import Edition
from rules.games.d20.editions import edition_of
from rules.games.d20.game import Fifth, Pathfinder
from rules.games.d20.sheet import sheet_of
from rules.message import Text, _, bold, capital, dotted, signed, spaced
from rules.state.character import Character
from rules.state.table import Table
from rules.systems import Grade

USE = Action("d20.use", actions.use)
CHECK = Action("d20.check", checks.roll_check)
ROLL_FOR_LIFE = Action("d20.dying", upkeep.roll_for_life)
STABILIZE = Action("d20.stabilize", upkeep.stabilize)

REST = Action("d20.rest", resting.rest)

_RESTS = (Option(_("Short rest"), REST("short")), Option(_("Long rest"), REST("long")))
_QUICK = 3
"""Actions that get a button of their own."""


class D20Cards(FreeformCards, game=Fifth):
    sheet_example = "hp 24, ac 16, str 16, dex save +2, longsword +5 1d8+3 slashing, resist fire"
    foe_example = "ac 15, dex 14, bite +4 1d6+2 piercing"
    pitch = ""
    player_steps = (
        _("`/track sheet` takes your numbers: `hp 24, ac 16, sword +5 1d8+3 slashing`."),
        _("`/track init` rolls initiative and joins, as does the board's **Join**."),
        _("`/track attack` rolls to hit and deals the damage, as do the buttons on your turn."),
    )
    gm_steps = (
        _("`/track add` brings in a foe, with `numbers` such as `hp 7, ac 15, bite +4 1d6+2`."),
        *FreeformCards.gm_steps[1:],
    )

    def can_follow(self, table: Table, who: Character | None, step: Text) -> bool:
        return step is not self.player_steps[-1] or who is None or sheet_of(who).hp != 0

    def foe_form(self, play: Play) -> Form:
        form = super().foe_form(play)
        _name, hp, _numbers, *rest = form.parts
        name = short_field("name", _("Name"), hint=_("Anything, or a monster of the bestiary"))
        numbers = numbers_field(hint=self.foe_example, label=_("Stat block, or numbers"))
        return replace(form, parts=[name, numbers, hp, *rest])

    def situations(self, table: Table, cast: Sequence[Character]) -> Mapping[str, Edition]:
        return dict.fromkeys([who.id for who in cast], edition_of(table))

    def summary(self, who: Character, edition: Edition) -> Text:
        sheet = sheet_of(who)
        health, defense = sheet.health, sheet.defense
        legendary = sheet.creature.counter("legendary actions")
        return dotted(
            unmetered(health),
            _("AC {number}", number=defense[1]) if defense else "",
            plight(edition, health, sheet.peril, veiled=False),
            deeds.left_of(sheet, legendary.name) if legendary else "",
        )

    def glimpse(self, who: Character, edition: Edition) -> Text:
        sheet = sheet_of(who)
        return plight(edition, sheet.health, sheet.peril, veiled=True)

    def plight(self, table: Table, who: Character) -> Text:
        return plight_of(table, who, who.veiled)

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        lines = [self.at_a_glance(table, who), *sheets.overview(who)]
        if upkeep.owes_roll(table, who):
            name = edition_of(table).dying_roll
            lines.append(Beside(name, name, ROLL_FOR_LIFE().as_(who.id)))
        return (
            lines
            if any(lines)
            else [_("Nothing yet. Type entries like: {example}", example=self.sheet_example)]
        )

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        """Anyone can read its buttons, so they name none of a secret foe's actions."""
        if sheet_of(who).hp == 0:
            return _dying_buttons(table, who)
        group = group_controls(table, who)
        if who.veiled:
            return [Button(_("Attack"), ACT().as_(who.id), Style.MAIN), *group]
        quick = islice(deeds.ready(who), _QUICK - len(group))
        return [*(Button(capital(d.label), ACT(d.name).as_(who.id)) for d in quick), *group]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        table, sheet, quick = play.table, sheet_of(who), [*islice(deeds.ready(who), _QUICK)]
        buttons = [Button(_with_odds(play, who, d), ACT(d.name), Style.MAIN) for d in quick]
        buttons += [Button(_("Aim"), aim())] if quick else []
        buttons += [] if sheet.creature.size else [Button(_("Import"), import_form(), Style.MAIN)]
        rolls = [
            Option(capital(name), CHECK(name), signed(bonus))
            for name, bonus in sheet.checks().items()
            if len(name) > len("str")
        ]
        return [
            *(buttons if sheet.hp != 0 else _dying_buttons(table, who)),
            Button(_("Effect"), effect_form()),
            Menu(_("Use"), [*_uses(who, quick), *(() if play.in_conflict else _RESTS)]),
            Menu(_("Roll"), rolls),
        ]

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return [Button(_("Call for a save"), save_form()), *super().gm_panel(play)]


class PathfinderCards(D20Cards, game=Pathfinder):
    sheet_example = "hp 30, ac 18, perception +6, fort +8, rapier +9 1d6+3 piercing (deadly d8)"
    foe_example = "ac 16, perception +5, ref +7, jaws +8 1d8+2 piercing"


def _with_odds(play: Play, who: Character, deed: Deed) -> Text:
    """Against a single foe the button attacks at once, so the odds are on it."""
    targets = actions.candidates(play.table, who, deed)
    if len(targets) != 1:
        return capital(deed.label)
    chance, _why = prospect(play.table, who, deed, targets[0], Order(), play.is_gm)
    return dotted(capital(deed.label), chance)


def _uses(who: Character, quick: list[Deed]) -> Iterator[Option]:
    sheet = sheet_of(who)
    every = deeds.deeds_of(sheet.creature)
    for deed in every:
        if deed not in quick and deeds.is_ready(who, deed.first):
            yield Option(capital(deed.label), ACT(deed.name), numbers_of(deed))
    names = {deed.name for deed in every}
    for counter in sheet.creature.counters:
        if counter.left and counter.name not in names:
            yield Option(capital(deeds.left_of(sheet, counter.name)), USE(counter.name))
    for effect in who.effects:
        yield Option(_("End {effect}", effect=effect.name), END(who.id, effect.name))


def _dying_buttons(table: Table, who: Character) -> list[Button]:
    edition = edition_of(table)
    if not edition.is_dying(sheet_of(who).peril):
        return []
    roll = Button(edition.dying_roll, ROLL_FOR_LIFE().as_(who.id), Style.MAIN)
    return [*[roll] * upkeep.owes_roll(table, who), Button(_("Stabilize"), STABILIZE().as_(who.id))]


@event_card.register
def _check_rolled(event: checks.CheckRolled, table: Table) -> Cards:
    title = action_title(event.who, capital(event.name))
    return Card(title, [Arithmetic(event.result)], Tone.ROLL, log=dotted(title, event.result))


@event_card.register
def _dying_rolled(event: upkeep.DyingRolled, table: Table) -> Cards:
    who, sheet = event.who, sheet_of(event.who)
    title = dotted(who, edition_of(table).dying_roll, checks.OUTCOMES[event.grade])
    state = dotted(health_text(sheet.health) if sheet.hp else "", plight_of(table, who))
    tone = Tone.DIRE if sheet.peril.dead else Tone.GOOD if event.grade > Grade.NONE else Tone.BAD
    return Card(title, [Arithmetic(dotted(event.working, _("DC {dc}", dc=event.dc))), state], tone)


@event_card.register
def _rested(event: resting.Rested, table: Table) -> Cards:
    lines: list[Block] = []
    hit_dice = []
    for before, after in zip(event.before, event.after, strict=True):
        was, now = sheet_of(before), sheet_of(after)
        refilled = [c.name for c in now.creature.counters if c not in was.creature.counters]
        health = change_text(was.health, now.health) if was.health != now.health else ""
        changes = dotted(health, *(deeds.left_of(now, name) for name in refilled))
        changes = dotted(changes or _("no change"), plight_of(table, after))
        lines.append(dotted(bold(after), "" if after.veiled else changes))
        hit_dice += [
            Option(spaced(after, f"d{counter.hit_die}"), USE(counter.name).as_(after.id))
            for counter in now.creature.counters
            if counter.hit_die and counter.left and now.health.damage and not after.veiled
        ]
    who = names_of(event.after)
    title = (
        _("Short rest for {who}", who=who)
        if event.kind == "short"
        else _("Long rest for {who}", who=who)
    )
    if hit_dice:
        lines.append(Small(_("Each tap spends one hit die.")))
    return Card(title, lines, controls=one_of(_("Spend a hit die"), hit_dice))
