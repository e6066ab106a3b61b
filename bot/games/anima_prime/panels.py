"""Anima Prime on the board, the sheet and the private panels."""

from collections.abc import Iterator, Mapping, Sequence

from bot.cards.actions import Action, ActionCall, view
from bot.cards.card import Button, Card, Control, Field, Form, Menu, Option, Style, one_of
from bot.cards.game_cards import GameCards
from bot.cards.markup import bold, dotted, esc, small
from bot.cards.panels import result_key
from bot.cards.sheets import SHEET_LIMIT, stand_in
from bot.games.anima_prime.choosing import choose
from bot.games.anima_prime.results import SPEND, next_steps, one_more_action
from bot.games.anima_prime.words import stats
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, conditions, eidolons, passions, powers, tokens
from rules.games.anima_prime.adversity import make_foe
from rules.games.anima_prime.fray import allies, effort, leader
from rules.games.anima_prime.game import AnimaPrime
from rules.games.anima_prime.orders import Order
from rules.games.anima_prime.parts import AdversityType, Condition, Deed, Passion, named
from rules.games.anima_prime.sheet import Adversity, Hero, sheet_of
from rules.games.anima_prime.tokens import Spend
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import NAME_LIMIT, counted

BREATHE = Action("anima.breathe", actions.breathe)
GIFT = Action("anima.gift", actions.gift)
POWER = Action("anima.power", powers.use)
SUMMON = Action("anima.summon", eidolons.summon)
DISMISS = Action("anima.dismiss", eidolons.dismiss)
FIX_ON = Action("anima.passion", passions.fix_on)
MAKE_FOE = Action("anima.foe", make_foe)


class AnimaPrimeCards(GameCards, game=AnimaPrime):
    sheet_example = "Blades 4, Acrobatics 3, Lore 2, passion Anger, trait Stubborn, drop Old Trait"
    player_steps = (
        "`/anima sheet` names your skills, traits, passion and powers.",
        "`/anima maneuver` gathers strike and charge dice. **My turn** does it by button.",
        "`/anima strike` or `/goal attempt` spends them. Then say who goes next.",
    )
    gm_steps = (
        "`/anima foe` brings in the adversity.",
        "`/goal add` puts up something else to fight for.",
        "`/conflict next` names who starts. On a foe's turn, press **My turn**.",
    )

    def can_follow(self, table: Table, who: Character | None, step: str) -> bool:
        if "/anima strike" in step:
            return bool(who and sheet_of(who).strike and table.opponents(who))
        return "/anima maneuver" not in step or who is None or sheet_of(who).action > 0

    def summary(self, table: Table, who: Character) -> str:
        sheet, gifts = sheet_of(who), len(effort(table, who).gifts)
        group = isinstance(sheet, Adversity) and sheet.type is not AdversityType.INDIVIDUAL
        return dotted(
            who.sheet_as(Adversity).type if group else "",
            stats(who),
            counted(gifts, "gift die", "gift dice") if gifts else "",
            *(name.title() for name in sheet.switches()),
        )

    def sheet(self, table: Table, who: Character) -> Sequence[str]:
        sheet = sheet_of(who)
        skills = (f"{bold(s.name)} {s.rating}{' ✓' * s.marked}" for s in sheet.skills)
        lines = [dotted(*skills), self.summary(table, who)]
        lines += [f"Power: {bold(power.name)}, {esc(power.terms)}" for power in sheet.powers]
        if not isinstance(sheet, Hero):
            return lines
        traits = dotted(*(f"{'☑' if t.checked else '☐'} {esc(t.name)}" for t in sheet.traits))
        lines[2:2] = [_passion(table, sheet), traits and f"Traits: {traits}"]
        lines += [
            f"Eidolon: {bold(e.name)}, level {e.level}, wounds {e.wounds}/{e.wound_limit}"
            for e in sheet.eidolons
        ]
        return [dotted(esc(sheet.concept), esc(sheet.mark)), *lines]

    def board_controls(self, table: Table) -> Sequence[Control]:
        return [Button("Gift a die", gift_choices())]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        table, sheet = play.table, sheet_of(who)
        if not play.in_conflict or sheet.defeated:
            return ()
        free = list(_free_choices(table, who))
        if not actions.has_action(table, who):
            return [Menu("More", free), *one_more_action(table, who)]
        more = [*_action_powers(table, who), *free]
        return [Menu("More", more), *_deeds(table, who), Button("Catch breath", BREATHE())]

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        if who.veiled or sheet_of(who).defeated or not actions.has_action(table, who):
            return ()
        return [Button(one.label, one.call.as_(who.id)) for one in _deeds(table, who)]

    def offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        acted = (who for who in table.combatants() if effort(table, who).actions)
        return {result_key(table, who): next_steps(table, who) for who in acted}

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return [Button("Add a foe", foe_form())]

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        order = Order(Deed.ACHIEVEMENT, goal.id)
        return Option(goal.title, choose(order), f"Needs {goal.difficulty + 1} successes")


def _deeds(table: Table, who: Character) -> list[Button]:
    sheet, buttons = sheet_of(who), []
    if sheet.action and not effort(table, who).extra_actions:
        buttons.append(Button("Maneuver", choose(Order(Deed.MANEUVER)), Style.MAIN))
        if leader(table, who) and not who.veiled:
            buttons.append(Button("Combine", choose(Order(Deed.MANEUVER, combined=True))))
    if sheet.strike and table.opponents(who):
        buttons.append(Button("Strike", choose(Order(Deed.STRIKE)), Style.MAIN))
    return buttons


def _passion(table: Table, sheet: Hero) -> str:
    if not sheet.passion:
        return ""
    line = f"Passion: {bold(sheet.passion)}"
    if sheet.passion == Passion.LOVE and (beloved := table.characters.get(sheet.beloved or "")):
        return f"{line}, for {esc(beloved.name)}"
    return line if sheet.passion in tuple(Passion) else f"{line} (not automated)"


def _action_powers(table: Table, who: Character) -> Iterator[Option]:
    sheet = sheet_of(who)
    for power in sheet.powers:
        if not power.bonus and conditions.power_cost(who, power.cost) <= sheet.charge:
            aimed = power.heals or power.condition not in (None, Condition.DARKNESS)
            call = power_targets(power.name) if aimed else POWER(power.name)
            yield Option(power.name, call, power.terms)
    if isinstance(sheet, Hero) and not eidolons.out_for(table, who):
        for eidolon in sheet.eidolons:
            if (cost := eidolons.cost(who, eidolon)) <= sheet.charge:
                yield Option(f"Summon {eidolon.name}", SUMMON(eidolon.name), f"cost {cost}")


def _free_choices(table: Table, who: Character) -> Iterator[Option]:
    """What takes no action."""
    sheet = sheet_of(who)
    if out := eidolons.out_for(table, who):
        yield Option(f"Dismiss {out.name}", DISMISS())
    if sheet.tokens >= tokens.DISARM_COST:
        for enemy in tokens.armed(table, who):
            yield Option(f"Disarm {enemy.name}", SPEND(Spend.DISARM, enemy.id), "1 token")
    if passions.feels(who, Passion.FEAR) and not effort(table, who).feared:
        yield from (Option(f"Fear {foe.name}", FIX_ON(foe.id)) for foe in table.opponents(who))
    if passions.feels(who, Passion.LOVE) and who.sheet_as(Hero).beloved not in table.characters:
        yield from (Option(f"Love {a.name}", FIX_ON(a.id)) for a in allies(table, who) if a.is_pc)


@view("anima.power.whom")
def power_targets(play: Play, name: str) -> Card:
    who, table = actions.ready(play), play.table
    power = named(sheet_of(who).powers, name, "saved power")
    targets = table.opponents(who) if powers.is_hostile(power) else [who, *allies(table, who)]
    options = [Option(target.name, POWER(power.name, target.id)) for target in targets]
    card = Card(f"{esc(power.name)} on whom?", [esc(power.terms)], controls=one_of("On", options))
    return card.acting_as(who.id)


@view("anima.gift.whom")
def gift_choices(play: Play) -> Card:
    giver = actions.giver(play)
    options = [Option(ally.name, GIFT(ally.id)) for ally in allies(play.table, giver)]
    if not options:
        raise RuleError("No ally is in the fight to take a gift die. They come in with Join.")
    line = small("One of your action dice joins their next maneuver.")
    card = Card("Gift a die to whom?", [line], controls=one_of("To", options))
    return card.acting_as(stand_in(play, giver))


@view("anima.foe.new")
def foe_form(play: Play) -> Form:
    play.require_gm("make a foe")
    name = Field("name", "Name", long=False, limit=NAME_LIMIT)
    sheet = Field("text", "Sheet", Adversity().as_text(), required=False, limit=SHEET_LIMIT)
    return Form("Add a foe", ActionCall(MAKE_FOE.name, ()), [name, sheet])
