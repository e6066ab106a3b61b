"""Anima Prime on the board, the sheet and the private panels."""

from collections.abc import Iterator, Mapping, Sequence

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Pips, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, one_of
from bot.cards.forms import Form
from bot.cards.game_cards import GameCards
from bot.cards.sheets import stand_in
from bot.games.anima_prime import gm_forms
from bot.games.anima_prime.choosing import choose
from bot.games.anima_prime.results import SPEND, one_more_action, open_results
from bot.games.anima_prime.words import n_tokens, pools
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, conditions, eidolons, passions, powers, tokens
from rules.games.anima_prime.fray import allies, effort, fray, leader
from rules.games.anima_prime.game import AnimaPrime
from rules.games.anima_prime.orders import Order
from rules.games.anima_prime.parts import AdversityType, Condition, Deed, Passion, named
from rules.games.anima_prime.sheet import Adversity, Hero, sheet_of
from rules.games.anima_prime.tokens import Spend
from rules.message import Text, _, bold, dotted, ngettext, spaced
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table

BREATHE = Action("anima.breathe", actions.breathe)
GIFT = Action("anima.gift", actions.gift)
POWER = Action("anima.power", powers.use)
SUMMON = Action("anima.summon", eidolons.summon)
DISMISS = Action("anima.dismiss", eidolons.dismiss)
FIX_ON = Action("anima.passion", passions.fix_on)


class AnimaPrimeCards(GameCards, game=AnimaPrime):
    sheet_example = "Blades 4, Acrobatics 3, Lore 2, passion Anger, trait Stubborn, drop Old Trait"
    player_steps = (
        _("`/anima sheet` names your skills, traits, passion and powers."),
        _("`/anima maneuver` gathers strike and charge dice. **My turn** does it by button."),
        _("`/anima strike` or `/goal attempt` spends them. Then say who goes next."),
    )
    gm_steps = (
        _("`/anima foe` brings in the adversity."),
        _("`/goal add` puts up something else to fight for."),
        _("`/conflict next` names who starts. On a foe's turn, press **My turn**."),
    )

    def can_follow(self, table: Table, who: Character | None, step: Text) -> bool:
        _sheet, maneuver, strike = self.player_steps
        if step is strike:
            return bool(who and sheet_of(who).strike and table.opponents(who))
        return step is not maneuver or who is None or sheet_of(who).action > 0

    def meters(self, who: Character) -> Sequence[Pips]:
        sheet = sheet_of(who)
        return [Pips(sheet.wounds, sheet.wound_limit, _("wounds"))]

    def situations(self, table: Table, cast: Sequence[Character]) -> Mapping[str, int]:
        return {id: len(one.gifts) for id, one in fray(table).efforts.items() if one.gifts}

    def summary(self, who: Character, gifts: int | None) -> Text:
        sheet = sheet_of(who)
        group = isinstance(sheet, Adversity) and sheet.type is not AdversityType.INDIVIDUAL
        return dotted(
            who.sheet_as(Adversity).type if group else "",
            pools(who),
            _("defense {defense}", defense=conditions.defense(who)),
            ngettext("{count} gift die", "{count} gift dice", gifts) if gifts else "",
            _("Weak Spot") if sheet.weak_spot else "",
            _("Soulbound Weapon") if sheet.soulbound_weapon else "",
        )

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        sheet = sheet_of(who)
        skills = (spaced(bold(s.name), s.rating, "✓" * s.marked) for s in sheet.skills)
        lines = [dotted(*skills), self.at_a_glance(table, who)]
        lines += [
            _("Power: {name}, {terms}", name=bold(p.name), terms=p.terms) for p in sheet.powers
        ]
        if not isinstance(sheet, Hero):
            return lines
        traits = dotted(*(spaced("☑" if t.checked else "☐", t.name) for t in sheet.traits))
        lines[2:2] = [
            _passion(table, sheet),
            _("Traits: {traits}", traits=traits) if traits else "",
        ]
        lines += [
            _(
                "Eidolon: {name}, level {level}, wounds {wounds}/{limit}",
                name=bold(e.name),
                level=e.level,
                wounds=e.wounds,
                limit=e.wound_limit,
            )
            for e in sheet.eidolons
        ]
        return [dotted(sheet.concept, sheet.mark), *lines]

    def board_controls(self, table: Table) -> Sequence[Control]:
        return [Button(_("Gift a die"), gift_choices())]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        table, sheet = play.table, sheet_of(who)
        if not play.in_conflict or sheet.defeated:
            return ()
        free = list(_free_choices(table, who))
        if not actions.has_action(table, who):
            return [Menu(_("More"), free), *one_more_action(table, who)]
        more = [*_action_powers(table, who), *free]
        return [Menu(_("More"), more), *_deeds(table, who), Button(_("Catch breath"), BREATHE())]

    def turn(self, table: Table, who: Character) -> Sequence[Control]:
        if who.veiled or sheet_of(who).defeated or not actions.has_action(table, who):
            return ()
        return [Button(one.label, one.call.as_(who.id)) for one in _deeds(table, who)]

    def has_acted(self, table: Table, who: Character) -> bool:
        return effort(table, who).actions > 0

    def offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        return open_results(table)

    def foe_form(self, play: Play) -> Form:
        return gm_forms.adversity_form(play)

    def damage_form(self, play: Play) -> Form:
        return gm_forms.wounds_form(play)

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        order = Order(Deed.ACHIEVEMENT, goal.id)
        needs = ngettext("Needs {count} success", "Needs {count} successes", goal.difficulty + 1)
        return Option(goal.title, choose(order), needs)


def _deeds(table: Table, who: Character) -> list[Button]:
    sheet, buttons = sheet_of(who), []
    if sheet.action and not effort(table, who).extra_actions:
        buttons.append(Button(_("Maneuver"), choose(Order(Deed.MANEUVER)), Style.MAIN))
        if leader(table, who) and not who.veiled:
            buttons.append(Button(_("Combine"), choose(Order(Deed.MANEUVER, combined=True))))
    if sheet.strike and table.opponents(who):
        buttons.append(Button(_("Strike"), choose(Order(Deed.STRIKE)), Style.MAIN))
    return buttons


def _passion(table: Table, sheet: Hero) -> Text:
    if not sheet.passion:
        return ""
    passion = next((bold(one) for one in Passion if one == sheet.passion), None)
    if passion is None:
        return _("Passion: {passion} (not automated)", passion=bold(sheet.passion))
    if sheet.passion == Passion.LOVE and (beloved := table.characters.get(sheet.beloved or "")):
        return _("Passion: {passion}, for {beloved}", passion=passion, beloved=beloved)
    return _("Passion: {passion}", passion=passion)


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
                yield Option(
                    _("Summon {eidolon}", eidolon=eidolon.name),
                    SUMMON(eidolon.name),
                    _("cost {cost}", cost=cost),
                )


def _free_choices(table: Table, who: Character) -> Iterator[Option]:
    """What takes no action."""
    sheet = sheet_of(who)
    if out := eidolons.out_for(table, who):
        yield Option(_("Dismiss {out}", out=out), DISMISS())
    if sheet.tokens >= tokens.DISARM_COST:
        for enemy in tokens.armed(table, who):
            yield Option(
                _("Disarm {enemy}", enemy=enemy),
                SPEND(Spend.DISARM, enemy.id),
                n_tokens(tokens.DISARM_COST),
            )
    if passions.feels(who, Passion.FEAR) and not effort(table, who).feared:
        yield from (
            Option(_("Fear {foe}", foe=foe), FIX_ON(foe.id)) for foe in table.opponents(who)
        )
    if passions.feels(who, Passion.LOVE) and who.sheet_as(Hero).beloved not in table.characters:
        yield from (
            Option(_("Love {who}", who=a), FIX_ON(a.id)) for a in allies(table, who) if a.is_pc
        )


@view("anima.power.whom")
def power_targets(play: Play, name: str) -> Card:
    who, table = actions.ready(play), play.table
    power = named(sheet_of(who).powers, name, _("saved power"))
    targets = table.opponents(who) if powers.is_hostile(power) else [who, *allies(table, who)]
    options = [Option(target.label, POWER(power.name, target.id)) for target in targets]
    card = Card(
        _("{power} on whom?", power=power.name), [power.terms], controls=one_of(_("On"), options)
    )
    return card.acting_as(who.id)


@view("anima.gift.whom")
def gift_choices(play: Play) -> Card:
    giver = actions.giver(play)
    options = [Option(ally.label, GIFT(ally.id)) for ally in allies(play.table, giver)]
    if not options:
        raise RuleError(_("No ally is in the fight to take a gift die. They come in with Join."))
    line = Small(_("One of your action dice joins their next maneuver."))
    card = Card(_("Gift a die to whom?"), [line], controls=one_of(_("To"), options))
    return card.acting_as(stand_in(play, giver))


@view("anima.foe.new")
def _released_foe_form(play: Play) -> Form:
    """Panels that 0.1.0 posted ask for it by this name."""
    play.require_gm(_("make a foe"))
    return gm_forms.adversity_form(play)
