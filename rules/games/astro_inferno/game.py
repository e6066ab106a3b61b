"""How Astro Inferno plugs into the shared moves."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import (
    actions,
    activation,
    checks,
    defense,
    ending,
    house_rules,
    sizes,
    skills,
    surprise,
    verses,
)
from rules.games.astro_inferno.purchase import Ending
from rules.games.astro_inferno.sheets import Adversary, Rank, Singer
from rules.games.astro_inferno.state import Facts, Verses
from rules.message import Text, _, dotted
from rules.moves import goals, retirement
from rules.moves.base_game import BaseGame
from rules.state.character import Character
from rules.state.formula_rules import Rules
from rules.state.goal import Goal
from rules.state.prompt import Prompt
from rules.state.table import Table


class AstroInferno(BaseGame):
    key = "astro-inferno"
    title = "Astro Inferno"
    credit = _("Astro Inferno is by Haxan Studios. This bot is unofficial.")

    sheet = Singer
    foe_sheet = Adversary
    conflict_state = Verses
    scene_state = Facts
    house_rules = house_rules.ALL
    round_words = verses.VerseWords()

    def new_sheet(self, rules: Rules) -> Singer:
        return house_rules.NEW_SHEET.new(rules).evolve(formulas=sizes.carried(rules))

    def is_out(self, who: Character) -> bool:
        return sheet.fallen if isinstance(sheet := who.sheet, Adversary) else self.is_finished(who)

    def is_finished(self, who: Character) -> bool:
        return isinstance(sheet := who.sheet, Singer) and sheet.has_none("HP")

    def rolls(self, who: Character) -> list[str]:
        if not isinstance(who.sheet, Singer):
            return []
        return [*who.sheet.trained, *skills.QUALITIES, *skills.TREES, *skills.SKILLS]

    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        """`against` is the [+] that a skill needs or, with no skill named, the goal."""
        if not what.strip() and against is not None:
            what, against = str(against), None
        lost = activation.lapse(play, who)
        check = checks.roll(play, who, checks.aim_from(who, what), max(against or 0, 0))
        return dotted(check.summary, activation.forfeit(lost))

    def attempt_goal(
        self, play: Play, who: Character, goal: Goal, skill: str, dice: int | None
    ) -> None:
        """It is their main action, so its [+] are theirs to spend."""
        aim = checks.aim_from(who, skill) if dice is None else checks.aim_of(who, skill, dice)
        goals.ask_verdict(play, who, goal, actions.act(play, who, aim).summary)

    def weaken(self, play: Play, who: Character, by: int) -> Text:
        if not isinstance(who.sheet, Adversary):
            raise RuleError(
                _("{who} has no mortality for a goal to raise. Name an adversary.", who=who)
            )
        mortality = who.sheet.mortality + by
        play.change_sheet(who, mortality=mortality)
        return _("mortality {mortality}", mortality=mortality)

    def on_start(self, play: Play) -> None:
        activation.lapse(play)
        play.drop(lambda prompt: isinstance(prompt, ending.EndRoll))

    def on_join(self, play: Play, who: Character) -> None:
        if surprise.is_surprised(play.table, who):
            play.change_seat(who, acted=True)

    def on_house_rule(self, play: Play) -> None:
        formulas = sizes.carried(play.table.rules)
        for who in play.table.characters.values():
            if isinstance(who.sheet, Singer) and who.sheet.formulas != formulas:
                sheet = who.sheet.evolve(formulas=formulas)
                # A smaller pool never kills anyone, and a larger one raises nobody.
                left = max(sheet.left("HP"), 1) if who.sheet.left("HP") else 0
                play.change(who, sheet=sheet.with_pool("HP", left))

    def on_leave(self, play: Play, who: Character) -> None:
        defense.excuse(play, who)
        if isinstance(who.sheet, Adversary) and who.sheet.relentless and not who.veiled:
            if who.sheet.rank is Rank.BOSS:
                play.note(_("A boss never just falls or flees, so this is the GM's ruling."))
            else:
                play.note(_("A champion never just falls or flees, so this is the GM's ruling."))

    def on_round_end(self, play: Play) -> None:
        verses.close_verse(play)

    def on_round_start(self, play: Play) -> None:
        verses.open_verse(play)

    def on_close(self, play: Play) -> None:
        play.change_scene(state=Facts())

    def on_scene_end(self, play: Play) -> None:
        play.change_scene(state=Facts())

    def on_cancel(self, play: Play, prompt: Prompt) -> None:
        if isinstance(prompt, Ending):
            ending.refund(play, prompt)

    def on_undo(self, play: Play, undone: Table) -> None:
        ending.keep_die(play, undone)
        self.on_house_rule(play)

    def on_fate(self, play: Play, who: Character) -> None:
        sheet = play.fresh(who).sheet_as(Singer)
        hp = house_rules.FATE_HP.number(play.table.rules, house_rules.numbers_of(sheet))
        play.change(who, sheet=sheet.with_pool("HP", max(sheet.left("HP"), hp, 1)))

    def on_return(self, play: Play, who: Character) -> None:
        play.change_sheet(who, lost={})
        retirement.keep_trauma(play, who)
