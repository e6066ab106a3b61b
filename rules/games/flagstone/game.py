"""How Flagstone plugs into the shared moves."""

from rules.engine.play import Play
from rules.games.flagstone import house_rules
from rules.games.flagstone.moves import checks, economy, initiative, prevention, wounds
from rules.games.flagstone.sheet import FlagstoneSheet, sheet_now, sheet_of
from rules.games.flagstone.state import Fight, change_fight
from rules.games.flagstone.stats import Domain, Wounds
from rules.message import Text, _
from rules.moves.base_game import BaseGame
from rules.state.character import Character
from rules.state.formula_rules import Rules, setting
from rules.state.goal import Goal
from rules.state.prompt import Prompt


class Flagstone(BaseGame):
    key = "flagstone"
    title = "Flagstone"
    credit = _("Flagstone: Dreams of God is by R.A. Vaught. This bot is unofficial.")
    sheet = foe_sheet = FlagstoneSheet
    conflict_state = Fight
    house_rules = house_rules.ALL
    takes_turns = True

    def is_out(self, who: Character) -> bool:
        return sheet_of(who).dying

    def is_finished(self, who: Character) -> bool:
        return sheet_of(who).dying

    def new_sheet(self, rules: Rules) -> FlagstoneSheet:
        return house_rules.NEW_SHEET.new(rules)

    def may_exit(self, who: Character, rules: Rules) -> bool:
        return sheet_of(who).health.most > int(setting(rules, house_rules.EXIT_COST))

    def rolls(self, who: Character) -> list[str]:
        return checks.rollable(who)

    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        return checks.called(play, who, what, against)

    def attempt_goal(
        self, play: Play, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        checks.attempt_goal(play, goal, skill, dice)

    def weaken(self, play: Play, who: Character, by: int) -> Text:
        sheet = sheet_now(play, who)
        lost = sheet.avoidance_lost + by
        play.change_sheet(who, avoidance_lost=lost)
        now = sheet.defence(Domain.PHYSICAL).avoidance - lost
        return _("physical Avoidance {now}, and the others likewise", now=now)

    def on_join(self, play: Play, who: Character) -> None:
        initiative.on_join(play, who)

    def on_leave(self, play: Play, who: Character) -> None:
        prevention.on_leave(play, who)
        initiative.on_leave(play, who)
        _leave_the_fight(play, who)

    def on_turn_start(self, play: Play, who: Character) -> None:
        change_fight(play, attacks={}, turn_used=False)
        economy.start_turn(play, who)

    def on_turn_end(self, play: Play, who: Character) -> None:
        wounds.run_down(play, who)
        initiative.end_turn(play, who)

    def on_round_start(self, play: Play) -> None:
        initiative.start_round(play)

    def on_close(self, play: Play) -> None:
        for who in play.table.combatants():
            _leave_the_fight(play, who)
            if who.is_pc:
                wounds.wear_off(play, who)

    def on_scene_start(self, play: Play, new_act: bool, long_rest: bool) -> None:
        for who in play.table.cast():
            sheet = sheet_of(who)
            fresh = sheet.restored() if long_rest else sheet.rested()
            if fresh != sheet:
                play.change(who, sheet=fresh)
            wounds.wear_off(play, who)

    def on_cancel(self, play: Play, prompt: Prompt) -> None:
        if isinstance(prompt, initiative.InitiativeCall):
            initiative.settle(play, prompt)

    def on_fate(self, play: Play, who: Character) -> None:
        sheet = sheet_now(play, who)
        numbers = house_rules.numbers_of(play.table.rules, sheet)
        for name in ("health", "stamina"):
            pool = sheet.pool(name)
            raised = house_rules.FATE_POOLS.number(play.table.rules, numbers, maximum=pool.most)
            sheet = sheet.with_pool(name, max(pool.now, raised, 1))
        play.change(who, sheet=sheet)
        play.note(_("{who} fights on, with {health} Health.", who=who, health=sheet.health.now))

    def on_fate_critical(self, play: Play, who: Character) -> None:
        play.change_sheet(who, wounds=Wounds(), winded=None)

    def on_return(self, play: Play, who: Character) -> None:
        sheet, trauma = sheet_now(play, who), int(play.rule(house_rules.EXIT_COST))
        for name in ("health", "stamina"):
            most = sheet.pool(name).most
            sheet = sheet.with_number(f"max {name}", str(max(most - trauma, min(most, 1))))
        play.change(who, sheet=sheet.restored())
        play.note(
            _(
                "{who} is restored, with {trauma} less Health and Stamina for good.",
                who=who,
                trauma=trauma,
            )
        )


def _leave_the_fight(play: Play, who: Character) -> None:
    """What is counted in turns means nothing outside the conflict."""
    if not who.is_pc:
        return
    economy.finish_catching(play, who)
    sheet = sheet_now(play, who).with_wounds(arm=(), hand=())
    play.change(who, sheet=sheet.evolve(temporary_breath=0, avoidance_lost=0))
