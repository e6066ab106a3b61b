"""Freeform's board lines, panels and results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, cast

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Gauge, Meter, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, one_of
from bot.cards.foes import names_of
from bot.cards.forms import Field, Form
from bot.cards.game_cards import GameCards
from bot.cards.goals import open_goals_warning
from bot.cards.render import Cards, event_card, prompt_card
from bot.cards.rolls import result_card
from bot.games.freeform import gm_forms
from rules import dice
from rules.dice.tree import pools
from rules.engine.play import Play
from rules.games.freeform import hit_points, initiative, moves
from rules.games.freeform.game import Freeform
from rules.games.freeform.rolling import DIE
from rules.games.freeform.sheet import TEMP, FreeformSheet
from rules.games.freeform.tracked import MAX_NOTATION, Health, sheet_of
from rules.message import CharacterName, Text, _, bold, dotted, listed, spaced
from rules.moves.character_lookup import find_any
from rules.state.character import Character
from rules.state.table import Table

CHANGE = Action("track.hp", hit_points.change)
CHANGE_BY_FORM = Action("track.hp.typed", hit_points.change_by_form)
SETTLE = Action("track.settle", hit_points.settle)
ROLL = Action("track.roll", moves.roll_saved)
REROLL = Action("track.reroll", moves.roll_for_all)
END_GROUP = Action("track.group", moves.end_group_turn)

_ID_AND_NAME = attrgetter("id", "name")


class FreeformCards(GameCards, game=Freeform):
    sheet_example: ClassVar[Text] = _(
        "{example} (“dex none” removes it)",
        example="hp 24, init +2, ac 15, dex 2, sword d20+5, slash d8+3",
    )
    foe_example = "init +2, ac 15, bite d20+4"
    pitch: ClassVar[Text] = _("tracks turns and hit points for any other game")
    player_steps = (
        _("`/track sheet` takes your hit points and rolls: `hp 24, init +2, sword d20+5`."),
        _("`/track init` rolls initiative and joins, as does the board's **Join**."),
        _("`/track hp` deals damage (`-2d6+3`) or heals (`+5`)."),
    )
    gm_steps = (
        _("`/track add` brings in a foe, with `init`, `hp` and a `count`."),
        _("`/conflict next` begins, then ends each turn, as do the buttons."),
        _("`/track hp` deals damage (`-2d6+3`) or heals (`+5`)."),
    )

    def meters(self, who: Character) -> Sequence[Gauge]:
        health = sheet_of(who).health
        return [Meter(health.now or 0, health.most, unit=_("hp"))] if health.most else []

    def summary(self, who: Character, situation: Any) -> Text:
        sheet = _own(who)
        shown = {"ac": sheet.numbers().get("ac")}
        if sheet.defense_lost and sheet.defense:
            shown.update([sheet.defense])
        defenses = (
            spaced(_("AC") if name == "ac" else name, number)
            for name, number in shown.items()
            if number is not None
        )
        return dotted(unmetered(sheet.health), *defenses)

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        sheet = _own(who)
        summed_up = {"ac", TEMP} - sheet.details.keys()
        plain = (n for n in sheet.named if n not in (*sheet.rolls, *summed_up))
        init = sheet.initiative_roll(table.rule(DIE))
        return [
            dotted(self.at_a_glance(table, who), _("initiative {roll}", roll=init)),
            dotted(*(spaced(name, bold(sheet.written(name))) for name in plain)),
            dotted(*(spaced(n, bold(sheet.named[n])) for n in sheet.rolls if n != "ac")),
        ]

    def board_controls(self, table: Table) -> Sequence[Control]:
        return [_board_menu(*map(_ID_AND_NAME, table.combatants()))]

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        controls = group_controls(table, who)
        if rolls := _roll_buttons(who):
            return [*controls, *rolls[: 3 - len(controls)]]
        return [*controls, health_menu([*table.opponents(who), who])]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        sheet, die = _own(who), play.table.rule(DIE)
        buttons = [Button(name, ROLL(name)) for name in sheet.rolls[:4]]
        options = [
            Option(name, ROLL(name), f"{die}{value:+}" if isinstance(value, int) else value)
            for name, value in sorted(sheet.named.items(), key=lambda n: isinstance(n[1], int))
            if name not in (*sheet.rolls[:4], "ac", TEMP)
        ]
        return [
            *buttons,
            Button(die, ROLL("")),
            Menu(_("Roll"), options),
            health_menu([who, *play.table.opponents(who), *play.table.combatants()]),
        ]

    def foe_form(self, play: Play) -> Form:
        return gm_forms.new_foe_form(play, self.foe_example)

    def damage_form(self, play: Play) -> Form:
        return gm_forms.damage_form(play)

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return [Button(_("Reroll initiative"), REROLL())]

    def plight(self, table: Table, who: Character) -> Text:
        """How they are after a change of hit points, in words that anyone may see."""
        return bold(_("down")) if sheet_of(who).hp == 0 else ""


@view("track.hp.form")
def health_form(play: Play, who: str) -> Form:
    play.require_game(Freeform)
    target = find_any(play, who)
    fields = [
        Field(key, label, hint=hint, required=False, long=False, limit=MAX_NOTATION)
        for key, label, hint in (
            ("damage", _("Damage"), _("7, or 2d6+3")),
            ("healing", _("Healing"), _("5, or 2d4+2")),
        )
    ]
    return Form(target, CHANGE_BY_FORM(target.id), fields)


def health_menu(characters: list[Character]) -> Menu:
    return _health_menu({who.id: who.label for who in characters}.values())


@lru_cache(maxsize=128)
def _board_menu(*combatants: tuple[str, str]) -> Menu:
    """The very same menu for as long as they stay, which is then rendered once."""
    return _health_menu(CharacterName(id, name) for id, name in combatants)


def _health_menu(names: Iterable[CharacterName]) -> Menu:
    return Menu(_("Damage or heal"), [Option(who, health_form(who.character)) for who in names])


def group_controls(table: Table, who: Character) -> list[Control]:
    conflict, group = table.conflict, initiative.group_of(table, who)
    behind = group[[member.id for member in group].index(who.id) + 1 :]
    if conflict and any(not table.game.is_out(member) for member in behind):
        return [Button(_("End group's turn"), END_GROUP(conflict.moment))]
    return []


def _own(who: Character) -> FreeformSheet:
    return who.sheet_as(FreeformSheet)


def _roll_buttons(who: Character) -> list[Button]:
    """For public cards, so a secret foe has none."""
    names = [] if who.veiled else _own(who).rolls
    return [Button(name, ROLL(name).as_(who.id)) for name in names[:5]]


def health_text(health: Health) -> Text:
    figures = _("{now}/{most} hp", now=health.now or 0, most=health.most) if health.most else ""
    return spaced(figures, unmetered(health))


def unmetered(health: Health) -> Text:
    text: Text = ""
    if health.dice and not health.most:
        text = _("{dice} hp", dice=health.dice)
    elif health.damage and not health.most:
        text = _("{amount} damage", amount=health.damage)
    return spaced(text, _("+{amount} temp", amount=health.temp) if health.temp else "")


def change_text(was: Health, now: Health) -> Text:
    start = spaced(was.now or 0, "→") if was.most and now.most else ""
    return spaced(start, health_text(now) or _("unhurt"))


def _effect(characters: list[Character], amount: int) -> Text:
    who = names_of(characters) or _("nobody")
    if amount > 0:
        return _("{amount} healing for {who}", amount=amount, who=who)
    return _("{amount} damage to {who}", amount=-amount, who=who)


@event_card.register
def _hit_points_changed(event: hit_points.HitPointsChanged, table: Table) -> Cards:
    several, amount = len(event.after) > 1, event.amount
    cards = cast(FreeformCards, GameCards.of(table.game))
    public: list[Block] = []
    secret = []
    for before, after in zip(event.before, event.after, strict=True):
        plight = cards.plight(table, after)
        line = dotted(change_text(sheet_of(before).health, sheet_of(after).health), plight)
        if not after.veiled or after.unseen:
            public.append(dotted(bold(after) if several else "", line))
            continue
        secret.append(dotted(bold(after), line))
        public.append(plight and dotted(bold(after), plight))
    title: Text
    if amount is None:
        title, tone = _("Hit points set for {who}", who=names_of(event.after)), Tone.PLAIN
    else:
        felled = any(sheet_of(who).hp == 0 for who in event.after)
        title = _effect(event.after, amount)
        tone = Tone.GOOD if amount > 0 else Tone.DIRE if felled else Tone.PLAIN
    if not (secret and amount is None):
        public.append(Arithmetic(event.arithmetic))
    card = Card(title, public, tone)
    return [Card(lines=secret, private=True), card] if secret and event.by_gm else card


@prompt_card.register
def _proposal(prompt: hit_points.Proposal, table: Table) -> Card:
    targets = [table.characters[id] for id in prompt.targets if id in table.characters]
    damage = -prompt.amount
    at_risk = [w for w in targets if damage > 0 and (w.veiled or hit_points.could_fell(w, damage))]
    controls = [
        Button(_("Apply"), SETTLE(prompt.id, "all"), Style.MAIN),
        *([Button(_("Half"), SETTLE(prompt.id, "half"))] if damage > 1 else []),
        Button(_("No effect"), SETTLE(prompt.id, "none")),
    ]
    lines = [Arithmetic(prompt.arithmetic), open_goals_warning(table, *at_risk)]
    return Card(_("{change}?", change=_effect(targets, prompt.amount)), lines, controls=controls)


@event_card.register
def _sign_in_doubt(event: hit_points.SignInDoubt, table: Table) -> Cards:
    choices = {
        "-": _("Damage {amount}", amount=event.amount),
        "+": _("Heal {amount}", amount=event.amount),
        "=": _("Set to {amount}", amount=event.amount),
    }
    controls = [
        Button(label, CHANGE(event.who, sign + event.amount).as_(event.acting_as))
        for sign, label in choices.items()
    ]
    hint = Small(_("Next time, start with - for damage, + to heal or = to set."))
    return Card(_("Damage or healing?"), [hint], controls=controls, private=True)


@event_card.register
def _last_blow_in_doubt(event: hit_points.LastBlowInDoubt, table: Table) -> Cards:
    deal = CHANGE(event.who, event.change, True).as_(event.acting_as)
    go = Button(_("Deal it"), deal, Style.DANGER)
    return Card(lines=[open_goals_warning(table, *event.targets)], controls=[go], private=True)


def group_name(table: Table, group: list[Character]) -> Text:
    # The rest of a group takes its seats after the first has rolled.
    others = len(initiative.group_of(table, group[0]) or group) - 1
    return listed([bold(group[0]), _("{count} more", count=others) if others else ""])


@event_card.register
def _initiative_rolled(event: initiative.InitiativeRolled, table: Table) -> Cards:
    first, result = event.group[0], event.rolled.results[0]
    name = group_name(table, event.group)
    line = dotted(
        _("{who}: initiative {total}", who=name, total=bold(result.total)),
        dice.working(result) if result.throws else _("not rolled"),
        "" if event.was is None else _("was {number}", number=event.was),
    )
    card = Card(lines=[Arithmetic(line)])
    if not first.veiled:
        return card
    if event.was is None:
        return ()
    return [replace(card, private=True), Card(lines=[_("{who} has a new initiative.", who=name)])]


@event_card.register
def _sheet_rolled(event: moves.SheetRolled, table: Table) -> Cards:
    who, result = event.who, event.rolled.results[0]
    controls = list[Control](_roll_buttons(who))
    card = result_card(who, event.rolled, (), [])
    card = replace(card, title=dotted(card.title, event.name))
    if who.veiled:
        total = _("{who} rolls {result}", who=who, result=result.total)
        return [replace(card, private=True), Card(total, tone=Tone.ROLL)]
    is_check = event.name not in _own(who).rolls or any(
        pool.sides in (20, 100) for pool in pools(result.job.node)
    )
    if result.total > 0 and not is_check:
        damage = _("{amount} damage", amount=result.total)
        deal = [
            Option(one, CHANGE(one.id, f"-{result.total}").as_(who.id), brief=damage)
            for one in table.opponents(who)
        ]
        controls += one_of(_("Deal {amount} damage to…", amount=result.total), deal, Style.MAIN)
    return replace(card, controls=controls)
