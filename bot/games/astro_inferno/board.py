"""Astro Inferno on the shared cards: the board, sheets and help."""

from collections.abc import Mapping, Sequence

from bot.cards.blocks import Block, Meter, Small
from bot.cards.card import Control, Option, Tone
from bot.cards.forms import Form
from bot.cards.game_cards import GameCards
from bot.cards.render import Cards, event_card
from bot.games.astro_inferno import gm_forms, panels, words
from bot.games.astro_inferno.harm import mortality, waiting_damage
from rules.engine.play import Play
from rules.games.astro_inferno import activation, ending, sizes, skills, state, verses
from rules.games.astro_inferno.game import AstroInferno
from rules.games.astro_inferno.purchase import Ending
from rules.games.astro_inferno.sheets import DETAILS, Adversary, Singer
from rules.games.astro_inferno.weapons import Weapon
from rules.message import (
    CharacterName,
    Text,
    _,
    abridged,
    bold,
    code,
    dotted,
    italic,
    joined,
    ngettext,
    signed,
    spaced,
)
from rules.moves import turns
from rules.state.character import Character, Side
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import shorten

_POOLS = {"HP": _("HP"), "SAN": _("SAN"), "AUR": _("AUR")}
_END_STEP = _("`/astro end` buys “the conflict ends” with 3 `[+]` or more.")


class AstroCards(GameCards, game=AstroInferno):
    sheet_example = "PHY 12, stealth 14, Spear att 2 dam 4"
    player_steps = (
        _("`/astro sheet` fills in your sheet from one line."),
        _("`/astro attack` or `/astro check` is your action, and its card spends your `[+]`."),
        _END_STEP,
    )
    gm_steps = (
        _("`/astro foe` brings in an adversary."),
        _("`/astro verse` begins a verse, with its end trouble."),
        _("`/astro defend` calls for defense checks once everyone has acted."),
    )

    def can_follow(self, table: Table, who: Character | None, step: Text) -> bool:
        if step is not _END_STEP:
            return True
        held = activation.held_by(table, who) if who else None
        return bool(held and ending.on_offer(table, held) and table.standing(Side.FOE))

    def meters(self, who: Character) -> Sequence[Meter]:
        return _pools(who.sheet, whole=False) if isinstance(who.sheet, Singer) else ()

    def situations(self, table: Table, cast: Sequence[Character]) -> Mapping[str, int]:
        return {id: held.points for id, held in activation.in_hand(table).items()}

    def summary(self, who: Character, points: int | None) -> Text:
        sheet = who.sheet
        if isinstance(sheet, Adversary):
            return _adversary(sheet)
        return bold(words.plus(points)) if points else ""

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        sheet = who.sheet
        if isinstance(sheet, Adversary):
            trouble = _("End trouble: {trouble}", trouble=sheet.trouble) if sheet.trouble else ""
            return [_adversary(sheet), trouble]
        return _singer(who.sheet_as(Singer))

    def board(self, table: Table) -> Sequence[Block]:
        now = table.conflict.round if table.conflict else 0
        lines = [
            spaced(
                bold(
                    _("End trouble:")
                    if verse == now
                    else _("End trouble, verse {verse}:", verse=verse)
                ),
                text,
            )
            for verse, text in state.verses_of(table).troubles.items()
        ]
        if bought := table.prompts(Ending):
            buyer = bold(bought[0].purchase.name)
            lines.append(_("{buyer} has bought “the conflict ends”.", buyer=buyer))
        elif waiting := [CharacterName(c.id, shorten(c.name, 30)) for c in turns.yet_to_act(table)]:
            lines.append(_("To act: {names}", names=abridged(waiting, 6)))
        elif table.standing(Side.PARTY):
            lines.append(_("All have acted. The adversaries move, then the verse ends."))
        surprised = state.verses_of(table).surprised
        if caught := surprised and [who for who in table.standing() if who.id in surprised]:
            lines.append(_("Surprised: {names}", names=abridged(caught, 6)))
        if hits := [waiting_damage(table, held) for held in activation.unapplied(table)]:
            lines.append(_("Damage to apply: {hits}", hits=abridged(hits, 3)))
        for fact in state.facts_of(table):
            lines.append(dotted(joined(": ", (fact.kind, italic(fact.text))), fact.by))
        return lines

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        return panels.player_controls(play, who)

    def foe_form(self, play: Play) -> Form:
        return gm_forms.adversary_form(play)

    def damage_form(self, play: Play) -> Form:
        return gm_forms.damage_form(play)

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return panels.gm_controls(play)

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        return Option(goal.title, panels.all_skills(goal.id))


@event_card.register
def _trouble_announced(event: verses.TroubleAnnounced, table: Table) -> Cards:
    return words.announcement(_("End trouble for verse {verse}", verse=event.verse), event.trouble)


@event_card.register
def _trouble_struck(event: verses.TroubleStruck, table: Table) -> Cards:
    return words.announcement(_("The end trouble strikes"), event.trouble, Tone.MIXED)


def _adversary(sheet: Adversary) -> Text:
    if sheet.fallen:
        return _("down")
    rank: Text = sheet.rank
    if not sheet.relentless and sheet.heads > 1:
        rank = ngettext("{count} minion", "{count} minions", sheet.heads)
    return dotted(
        rank, mortality(sheet), _("deals {damage}", damage=sheet.damage) if sheet.damage else ""
    )


def _pools(sheet: Singer, whole: bool) -> list[Meter]:
    """On the board, aura shows only once some is lost."""
    shown = [pool for pool in _POOLS if whole or pool != "AUR" or pool in sheet.lost]
    return [Meter(sheet.left(pool), sheet.most(pool), _POOLS[pool]) for pool in shown]


def _singer(sheet: Singer) -> list[Block]:
    qualities = [spaced(name, sheet.value(name)) for name in skills.QUALITIES]
    experts = joined(", ", words.times(sheet.expert_truths))
    extras = dotted(
        _("Armor {armor}", armor=sheet.armor) if sheet.armor else "",
        _("Threshold {threshold}", threshold=sheet.threshold) if sheet.threshold else "",
        _("Skill points {count}", count=sheet.skill_points) if sheet.skill_points else "",
        _("May strain an end roll") if sheet.end_strain else "",
    )
    return [
        dotted(
            *(joined(": ", (DETAILS.get(key, key), text)) for key, text in sheet.details.items())
        ),
        *_pools(sheet, whole=True),
        dotted(*qualities[:3]),
        dotted(*qualities[3:]),
        extras,
        dotted(*(spaced(name, value) for name, value in sheet.trained.items())),
        Small(
            _("Other skills: {formula}", formula=code(formula))
            if (formula := sheet.formulas.get(sizes.UNTRAINED.name))
            else _("Other skills equal their tree's quality.")
            if sheet.trained
            else _("Skills equal their tree's quality.")
        ),
        *(_weapon(sheet, weapon) for weapon in sheet.weapons),
        Small(_("Expert truths earned: {skills}", skills=experts)) if experts else "",
    ]


def _weapon(sheet: Singer, weapon: Weapon) -> Text:
    return dotted(
        bold(weapon.name),
        _("ATT {att}", att=signed(weapon.att)),
        _("DAM {dam}", dam=weapon.dam),
        _("TGT {tgt}", tgt=weapon.tgt),
        _("Quick {quick}", quick=weapon.quick) if weapon.quick > 1 else "",
        sheet.skill_with(weapon),
    )
