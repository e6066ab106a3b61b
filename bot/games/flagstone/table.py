"""What Flagstone adds to the board, the sheet and the panels."""

from collections.abc import Mapping, Sequence

from bot.cards.actions import Action
from bot.cards.blocks import Block, Meter, Small
from bot.cards.card import Button, Control, Menu, Option
from bot.cards.forms import Form
from bot.cards.game_cards import GameCards
from bot.cards.panels import result_key
from bot.games.flagstone import gm_forms
from bot.games.flagstone.aiming import attack_controls
from bot.games.flagstone.breath import REST, breath_buttons, move_picker
from bot.games.flagstone.checks import GOAL, check_picker
from bot.games.flagstone.initiative import (
    ADVANTAGES,
    CALL,
    advantage_picker,
    walk_in,
)
from bot.games.flagstone.resolution import next_steps
from rules.engine.play import Play
from rules.games.flagstone.abilities import traits_of
from rules.games.flagstone.breath import winded_label
from rules.games.flagstone.called_shots import HAMPERED, HIT_PENALTY
from rules.games.flagstone.game import Flagstone
from rules.games.flagstone.moves import checks, economy, prevention
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.state import Advantage, fight_of, in_opening_round, opens_with
from rules.games.flagstone.stats import POOLS, SENSES, WALK, Attribute, Consult, Stats
from rules.message import Text, _, bold, capital, dotted, joined, percent, signed, spaced
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table

CONSULT = Action("flagstone.consult", prevention.consult)


class FlagstoneCards(GameCards, game=Flagstone):
    sheet_example = "health 20 CDE, MSR DCE, loadout D CDE, avoidance 2, ability Cleave CDE cost 4"
    player_steps = (
        _("`/flagstone sheet` opens your sheet, to fill in or paste over."),
        _("**My turn**, on the board, has your attacks, called shots and Breath, with the odds."),
        _("`/flagstone check difficulty:C` rolls against a fixed obstacle."),
    )
    gm_steps = (
        _("`/flagstone foe name:Bandit health:12` brings in a foe."),
        _("`/flagstone initiative advantage:party` lets each player pick an attribute."),
        _("**My turn**, on a foe's turn, acts for that foe."),
    )

    def meters(self, who: Character) -> Sequence[Meter]:
        health = sheet_of(who).pool("health")
        return [Meter(health.now, health.most, POOLS["health"])]

    def situations(self, table: Table, cast: Sequence[Character]) -> Mapping[str, Attribute | None]:
        return {who.id: opens_with(table, who) for who in cast} if in_opening_round(table) else {}

    def summary(self, who: Character, first: Attribute | None) -> Text:
        sheet = sheet_of(who)
        pools = (_pool(sheet, name) for name in ("stamina", "breath"))
        return dotted(
            *pools, *_statuses(sheet), _("opens with {attribute}", attribute=first) if first else ""
        )

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        sheet = sheet_of(who)
        defences = [
            spaced(capital(domain), joined("/", (one.prevention, one.avoidance, one.mitigation)))
            for domain, one in sheet.defences.items()
        ]
        return [
            *(_metered(sheet, name) for name in POOLS),
            dotted(
                _("MSR {rating}", rating=str(sheet.msr)),
                *(f"{way} {msr}" for way, msr in sheet.ways.items()),
                _(
                    "Loadout {rank} {rating}",
                    rank=sheet.loadout.name,
                    rating=str(sheet.loadout_rating),
                ),
                _("Size {rank}", rank=sheet.size.name),
                _("Initiative {bonus}", bonus=signed(sheet.initiative)) if sheet.initiative else "",
                _("Repeat attacks {penalty}", penalty=signed(-sheet.repeat_penalty)),
                _("Compensating sense") if sheet.compensating_sense else "",
            ),
            _(
                "Prevention/Avoidance/Mitigation: {defences}",
                defences=dotted(*defences) or _("all 0"),
            ),
            *(spaced(bold(one.name), traits_of(one)) for one in sheet.abilities),
            dotted(*_statuses(sheet)),
            "" if sheet.consult is Consult.OFF else Small(_("Consulted for prevention")),
        ]

    def board(self, table: Table) -> Sequence[Block]:
        advantage = fight_of(table).advantage
        if advantage is Advantage.NOBODY or not in_opening_round(table):
            return ()
        return [_("Surprise round: {advantage}.", advantage=ADVANTAGES[advantage])]

    def board_controls(self, table: Table) -> Sequence[Control]:
        rolled = fight_of(table).opening_round is not None
        return () if rolled else [Button(_("Initiative"), advantage_picker())]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        if sheet_of(who).dying and not play.is_gm:
            return ()
        asked = sheet_of(who).consult is not Consult.OFF
        rooted = economy.barred_from(play, who, economy.governing_moves(play))
        return [
            *attack_controls(play, who),
            *breath_buttons(play.table, who),
            *([] if rooted else [Button(_("Move"), move_picker())]),
            Button(_("Check"), check_picker()),
            Button(_("Stop consulting me"), CONSULT(Consult.OFF))
            if asked
            else Button(_("Consult me"), CONSULT(Consult.ME)),
        ]

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        return () if who.veiled else breath_buttons(table, who)

    def offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        up = table.characters.get(table.conflict.turn or "") if table.conflict else None
        return {**walk_in(table), **({result_key(table, up): next_steps(table, up)} if up else {})}

    def foe_form(self, play: Play) -> Form:
        return gm_forms.new_foe_form(play)

    def damage_form(self, play: Play) -> Form:
        return gm_forms.damage_form(play)

    def gm_panel(self, play: Play) -> Sequence[Control]:
        calls = [Option(capital(label), CALL(side)) for side, label in ADVANTAGES.items()]
        return [Menu(_("Roll initiative"), calls), Button(_("Rest the party"), REST())]

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        chance = percent(checks.goal_odds(play.table, who, goal).takes_effect)
        bill = checks.goal_bill(play.table, who)
        about = dotted(
            _("{chance} with a basic check", chance=chance),
            _("costs {bill}", bill=bill) if bill else "",
        )
        return Option(
            goal.title, GOAL(goal.id, "", 0, checks.goal_as_shown(play.table, who, goal)), about
        )


def _pool(sheet: Stats, name: str) -> Text:
    pool = sheet.pool(name)
    return spaced(POOLS[name], joined("/", (pool.now, pool.most)), _temporary(sheet, name))


def _metered(sheet: Stats, name: str) -> Text:
    pool = sheet.pool(name)
    meter = Meter(pool.now, pool.most, POOLS[name])
    return spaced(meter, _temporary(sheet, name), str(pool.rating))


def _temporary(sheet: Stats, name: str) -> Text:
    return signed(sheet.temporary_breath) if name == "breath" and sheet.temporary_breath else ""


def _statuses(sheet: Stats) -> list[Text]:
    wounds, slowed = sheet.wounds, sheet.speed != sheet.msrs[sheet.moving]
    timed = ((uses, getattr(wounds, part)) for part, uses in HAMPERED.items())
    return [
        _("dying") if sheet.dying else "",
        winded_label(sheet.winded),
        _("catching breath") if sheet.catching_breath else "",
        *(spaced(uses, -HIT_PENALTY * len(hits), f"({max(hits)})") for uses, hits in timed if hits),
        _("MSR down to {rating}", rating=str(sheet.speed)) if slowed else "",
        "" if sheet.moving == WALK else _("moving: {way}", way=sheet.moving),
        *(spaced(label, -n) for sense, label in SENSES.items() if (n := getattr(wounds, sense))),
        _("Avoidance {change}", change=signed(-sheet.avoidance_lost))
        if sheet.avoidance_lost
        else "",
        _("withering {ranks}", ranks=wounds.withering) if wounds.withering else "",
    ]
