"""What Flagstone adds to the board, the sheet and the panels."""

from collections.abc import Mapping, Sequence

from bot.cards.actions import Action
from bot.cards.card import Button, Control, Menu, Option
from bot.cards.game_cards import ATTEMPT, GameCards
from bot.cards.markup import bold, dotted, esc, percent, signed, small
from bot.cards.panels import result_key
from bot.games.flagstone.aiming import attack_controls
from bot.games.flagstone.breath import REST, breath_buttons, move_picker
from bot.games.flagstone.checks import check_picker
from bot.games.flagstone.initiative import ADVANTAGES, CALL, advantage_picker, walk_in
from bot.games.flagstone.resolution import next_steps
from rules.engine.play import Play
from rules.games.flagstone.abilities import traits_of
from rules.games.flagstone.called_shots import HIT_PENALTY
from rules.games.flagstone.game import Flagstone
from rules.games.flagstone.moves import checks, prevention
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.state import Advantage, fight_of, in_opening_round, opens_with
from rules.games.flagstone.stats import POOLS, SENSES, WALK, Consult, Stats
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table

CONSULT = Action("flagstone.consult", prevention.consult)


class FlagstoneCards(GameCards, game=Flagstone):
    sheet_example = "health 20 CDE, MSR DCE, loadout D CDE, avoidance 2, ability Cleave CDE cost 4"
    player_steps = (
        "`/flagstone sheet` opens your sheet, to fill in or paste over.",
        "**My turn**, on the board, has your attacks, called shots and Breath, with the odds.",
        "`/flagstone check difficulty:C` rolls against a fixed obstacle.",
    )
    gm_steps = (
        "`/flagstone foe name:Bandit health:12` brings in a foe.",
        "`/flagstone initiative advantage:party` lets each player pick an attribute.",
        "**My turn**, on a foe's turn, acts for that foe.",
    )

    def summary(self, table: Table, who: Character) -> str:
        sheet = sheet_of(who)
        pools = (_pool(sheet, name) for name in ("health", "stamina", "breath"))
        first = opens_with(table, who)
        return dotted(*pools, *_statuses(sheet), f"opens with {first}" if first else "")

    def sheet(self, table: Table, who: Character) -> Sequence[str]:
        sheet = sheet_of(who)
        defences = [
            f"{domain.title()} {one.prevention}/{one.avoidance}/{one.mitigation}"
            for domain, one in sheet.defences.items()
        ]
        return [
            dotted(*(f"{_pool(sheet, name)} {sheet.pool(name).rating}" for name in POOLS)),
            dotted(
                f"MSR {sheet.msr}",
                *(f"{way} {msr}" for way, msr in sheet.ways.items()),
                f"Loadout {sheet.loadout.name} {sheet.loadout_rating}",
                f"Size {sheet.size.name}",
                f"Initiative {signed(sheet.initiative)}" if sheet.initiative else "",
                f"Repeat attacks {signed(-sheet.repeat_penalty)}",
                "Compensating sense" if sheet.compensating_sense else "",
            ),
            f"Prevention/Avoidance/Mitigation: {dotted(*defences) or 'all 0'}",
            *(f"{bold(one.name)} {esc(traits_of(one))}" for one in sheet.abilities),
            dotted(*_statuses(sheet)),
            "" if sheet.consult is Consult.OFF else small("Consulted for prevention"),
        ]

    def board(self, table: Table) -> Sequence[str]:
        advantage = fight_of(table).advantage
        if advantage is Advantage.NOBODY or not in_opening_round(table):
            return ()
        return [f"Surprise round: {ADVANTAGES[advantage]}."]

    def board_controls(self, table: Table) -> Sequence[Control]:
        rolled = fight_of(table).opening_round is not None
        return () if rolled else [Button("Initiative", advantage_picker())]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        if sheet_of(who).dying and not play.is_gm:
            return ()
        asked = sheet_of(who).consult is not Consult.OFF
        return [
            *attack_controls(play, who),
            *breath_buttons(play.table, who),
            Button("Move", move_picker()),
            Button("Check", check_picker()),
            Button("Stop consulting me", CONSULT(Consult.OFF))
            if asked
            else Button("Consult me", CONSULT(Consult.ME)),
        ]

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        return () if who.veiled else breath_buttons(table, who)

    def offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        up = table.characters.get(table.conflict.turn or "") if table.conflict else None
        return {**walk_in(table), **({result_key(table, up): next_steps(table, up)} if up else {})}

    def gm_panel(self, play: Play) -> Sequence[Control]:
        calls = [Option(f"Initiative: {words}", CALL(side)) for side, words in ADVANTAGES.items()]
        return [Menu("Roll initiative", calls), Button("Rest the party", REST())]

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        chance = percent(checks.goal_odds(who, goal).takes_effect)
        bill = checks.goal_bill(play.table, who)
        about = dotted(f"{chance} with a basic check", f"costs {bill}" if bill else "")
        return Option(goal.title, ATTEMPT(goal.id), about)


def _pool(sheet: Stats, name: str) -> str:
    pool = sheet.pool(name)
    extra = f" +{sheet.temporary_breath}" if name == "breath" and sheet.temporary_breath else ""
    return f"{name.title()} {pool.now}/{pool.most}{extra}"


def _statuses(sheet: Stats) -> list[str]:
    wounds = sheet.wounds
    timed = (("Strike", wounds.arm), ("Wield and Utilize", wounds.hand))
    return [
        "dying" if sheet.dying else "",
        f"Winded {sheet.winded.name}" if sheet.winded else "",
        "catching breath" if sheet.catching_breath else "",
        *(f"{use} −{HIT_PENALTY * len(hits)} ({max(hits)})" for use, hits in timed if hits),
        f"MSR down to {sheet.speed}" if sheet.speed != sheet.msrs[sheet.moving] else "",
        "" if sheet.moving == WALK else f"moving: {sheet.moving}",
        *(f"{sense} −{n}" for sense in SENSES if (n := getattr(wounds, sense))),
        f"Avoidance {signed(-sheet.avoidance_lost)}" if sheet.avoidance_lost else "",
        f"withering {wounds.withering}" if wounds.withering else "",
    ]
