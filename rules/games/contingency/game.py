"""How Contingency plugs into the shared moves."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.games.contingency import actions, house_rules
from rules.games.contingency.sheet import (
    MAX_POOL,
    MAX_TOKENS,
    MAX_TRAUMAS,
    UNNAMED,
    Adversary,
    Hero,
    Pool,
)
from rules.games.contingency.stage import Act, Stage, change_stage, stage_of
from rules.message import Text, _, ngettext
from rules.moves.base_game import BaseGame
from rules.state.character import Character
from rules.state.formula_rules import Rules


class Rallied(Event):
    """Leave It To Fate has put them back on their feet."""

    who: Character


class Returned(Event):
    who: Character


class Recovered(Event):
    long_rest: bool


class Contingency(BaseGame):
    """Nobody is ever out or finished: the Dropped push on, and harm itself demands a retirement."""

    key = "contingency"
    title = "Contingency"
    credit = _("Contingency RPG is at contingencyrpg.com. This bot is unofficial.")

    sheet = Hero
    foe_sheet = Adversary
    scene_state = Stage
    campaign_state = Act
    house_rules = house_rules.ALL
    fate_outside_conflicts = True

    def new_sheet(self, rules: Rules) -> Hero:
        return house_rules.NEW_SHEET.new(rules)

    def may_exit(self, who: Character, rules: Rules) -> bool:
        return all(who.sheet_as(Hero).most(pool) > 1 for pool in Pool)

    def rolls(self, who: Character) -> list[str]:
        return list(who.sheet.attributes) if isinstance(who.sheet, Hero) else []

    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        return actions.called(play, who, what, against or 0)

    def weaken(self, play: Play, who: Character, by: int) -> Text:
        """An adversary loses tokens. A player character has more of them held against them."""
        tokens = int(who.sheet.numbers()["tokens"]) + (by if who.is_pc else -by)
        tokens = max(0, min(tokens, MAX_TOKENS))
        play.change_sheet(who, tokens=tokens)
        return ngettext("{count} Tension Token", "{count} Tension Tokens", tokens)

    def room_to_weaken(self, who: Character, by: int) -> int:
        tokens = int(who.sheet.numbers()["tokens"])
        return max(by, -tokens) if who.is_pc else min(by, tokens)

    def on_start(self, play: Play) -> None:
        change_stage(play)

    def on_join(self, play: Play, who: Character) -> None:
        change_stage(play)

    def on_scene_start(self, play: Play, new_act: bool, long_rest: bool) -> None:
        for who in play.table.cast():
            if who.in_play:
                hero = who.sheet_as(Hero).regained(MAX_POOL if long_rest else 1)
                play.change(who, sheet=hero.evolve(marks={}))
        players = sum(who.in_play for who in play.table.cast())
        play.change_scene(state=Stage(scene_tokens=players, dealt=players))
        if new_act:
            play.change_campaign(state=Act())
        play.emit(Recovered(long_rest))

    def on_fate(self, play: Play, who: Character) -> None:
        change_stage(play, favoured=sorted({*stage_of(play.table).favoured, who.id}))
        play.emit(Rallied(play.change(who, sheet=who.sheet_as(Hero).regained(1))))

    def on_fate_critical(self, play: Play, who: Character) -> None:
        marks = who.sheet_as(Hero).marks
        play.change_sheet(who, marks={name: n - 1 for name, n in marks.items() if n > 1})
        play.note(_("{who} clears a mark from each attribute.", who=who))

    def on_return(self, play: Play, who: Character) -> None:
        hero = who.sheet_as(Hero)
        for pool in Pool:
            most = max(1, hero.most(pool) - 1)
            hero = hero.with_pool(pool, most, most)
        hero = hero.evolve(marks={}, traumas=(*hero.traumas, UNNAMED)[:MAX_TRAUMAS])
        play.emit(Returned(play.change(who, sheet=hero)))
