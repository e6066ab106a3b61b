"""How Anima Prime plugs into the shared moves."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import (
    aftermath,
    benefits,
    conditions,
    eidolons,
    house_rules,
    loose,
    rolls,
    wounds,
)
from rules.games.anima_prime.fray import Fray, change_effort, change_fray, effort, fray
from rules.games.anima_prime.orders import Order
from rules.games.anima_prime.parts import Deed
from rules.games.anima_prime.sheet import Adversity, Hero, sheet_of
from rules.message import Text, _
from rules.moves import conflicts, effects, goals, turns
from rules.moves.base_game import BaseGame
from rules.moves.leaving import leave_seat
from rules.state.character import Character, Side
from rules.state.formula_rules import Rules
from rules.state.goal import Goal
from rules.state.prompt import Prompt
from rules.state.table import Table


class AnimaPrime(BaseGame):
    key = "anima-prime"
    title = "Anima Prime"
    credit = _("Anima Prime is by Christian Griffen (Berengad Games), under CC BY-SA 3.0.")

    sheet = Hero
    foe_sheet = Adversity
    conflict_state = Fray
    house_rules = house_rules.ALL

    takes_turns = True
    names_next = True

    def new_sheet(self, rules: Rules) -> Hero:
        return house_rules.NEW_SHEET.new(rules)

    def is_out(self, who: Character) -> bool:
        return sheet_of(who).defeated

    def is_finished(self, who: Character) -> bool:
        return self.is_out(who)

    def rolls(self, who: Character) -> list[str]:
        return [skill.name for skill in sheet_of(who).skills]

    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        return loose.skill_roll(play, who, what, against)

    def attempt_goal(
        self, play: Play, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        if play.in_conflict:
            rolls.attempt(play, Order(Deed.ACHIEVEMENT, goal.id, skill, dice))
        else:
            # Strike dice do not outlast a conflict, so in a character scene the GM judges.
            goals.ask_verdict(play, who, goal, self.basic_roll(play, who, skill, None))

    def weaken(self, play: Play, who: Character, by: int) -> Text:
        who = play.change_sheet(who, defense_lost=sheet_of(play.fresh(who)).defense_lost + by)
        return _("defense {defense}", defense=conditions.defense(who))

    def add_condition(self, play: Play, who: Character, name: str, rounds: int | None) -> None:
        effects.apply(play, who, conditions.spelt(name), rounds)

    def conditions(self) -> list[str]:
        return list(conditions.KNOWN)

    def on_join(self, play: Play, who: Character) -> None:
        if who.id in fray(play.table).fallen and not play.is_gm:
            raise RuleError(
                _("{who} was defeated here. Only a GM can bring them back in.", who=who)
            )

    def on_leave(self, play: Play, who: Character) -> None:
        if who.is_pc:
            self._settle_for(play, who)
        eidolons.put_away(play, who)
        if out := eidolons.out_for(play.table, who):
            leave_seat(play, out)
        if who.is_pc:
            if who.in_play and self.is_out(play.fresh(who)):
                change_fray(play, fallen=sorted({*fray(play.table).fallen, who.id}))
            aftermath.wind_down(play, who)
            change_effort(play, who, haul=None)

    def _settle_for(self, play: Play, who: Character) -> None:
        """Leaving neither wastes a roll nor dodges a blow."""
        for kind in (rolls.SecondThoughts, wounds.Blow):
            for prompt in play.table.prompts(kind):
                if prompt.concerns == who.id:
                    play.withdraw(prompt)
                    self.on_cancel(play, prompt)

    def on_turn_start(self, play: Play, who: Character) -> None:
        # Someone who has acted gets a turn only as a GM's gift, and it brings an action with it.
        conditions.start_turn(play, who)
        change_effort(play, who, turn_began=True, actions=0)

    def on_turn_end(self, play: Play, who: Character) -> None:
        if fray(play.table).team:
            change_fray(play, team=None)

    def on_round_start(self, play: Play) -> None:
        efforts = fray(play.table).efforts
        seated = (who.id for who in play.table.combatants() if who.id in efforts)
        change_fray(play, efforts={id: efforts[id].for_a_new_round() for id in seated}, team=None)

    def on_close(self, play: Play) -> None:
        for ally in play.table.combatants(Side.ALLY):
            eidolons.put_away(play, ally)
        if party := play.table.combatants(Side.PARTY):
            play.emit(aftermath.WoundDown([aftermath.wind_down(play, who) for who in party]))

    def on_scene_start(self, play: Play, new_act: bool, long_rest: bool) -> None:
        # A scene that was still a conflict when it ended was no character scene.
        if not any(isinstance(event, conflicts.Closed) for event in play.events):
            benefits.offer(play)

    def on_cancel(self, play: Play, prompt: Prompt) -> None:
        """Dice that were rolled still count."""
        if isinstance(prompt, rolls.SecondThoughts):
            rolls.resolve(play, play.fresh(prompt.concerns), prompt.roll)
        elif isinstance(prompt, wounds.Blow):
            wounds.land(play, prompt)

    def on_undo(self, play: Play, undone: Table) -> None:
        """Whoever gets their action back is called on again, as acting spent their turn's card."""
        then, now = play.table.conflict, undone.conflict
        if then and now and then.turn and then.moment == now.moment:
            who = play.fresh(then.turn)
            if effort(undone, who).actions and not effort(play.table, who).actions:
                play.emit(turns.TurnBegan(who))

    def on_fate(self, play: Play, who: Character) -> None:
        sheet = sheet_of(who)
        standing = min(sheet.wounds, sheet.wound_limit - 1)
        action = house_rules.FATE_ACTION.number(play.table.rules, house_rules.numbers_of(sheet))
        action = min(max(action, 0), sheet.action_cap)
        play.change_sheet(who, wounds=standing, action=action)
        play.note(
            _("{who} fights on, with a full Action Pool.", who=who)
            if action == sheet.action_cap
            else _("{who} fights on, with an Action Pool of {count}.", who=who, count=action)
        )

    def on_fate_critical(self, play: Play, who: Character) -> None:
        play.change_sheet(who, wounds=0)
        play.note(_("{who}'s wounds are healed.", who=who))

    def on_return(self, play: Play, who: Character) -> None:
        cap = max(1, sheet_of(who).action_cap - int(play.rule(house_rules.EXIT_COST)))
        play.change_sheet(who, wounds=0, action_cap=cap, action=cap)
        play.note(_("{who} is healed, but their Action Pool now holds {cap}.", who=who, cap=cap))
