"""Astro Inferno on the shared cards: the board, sheets and help."""

from collections.abc import Sequence

from bot.cards.card import Card, Control, Option, Tone
from bot.cards.game_cards import GameCards
from bot.cards.markup import bold, dotted, esc, quote, signed, small
from bot.cards.render import Cards, event_card
from bot.games.astro_inferno import panels
from bot.games.astro_inferno.harm import mortality, waiting_damage
from bot.games.astro_inferno.words import PLUS
from rules.engine.play import Play
from rules.games.astro_inferno import activation, ending, skills, state, verses
from rules.games.astro_inferno.game import AstroInferno
from rules.games.astro_inferno.purchase import Ending
from rules.games.astro_inferno.sheets import POOLS, Adversary, Singer
from rules.games.astro_inferno.weapons import Weapon
from rules.moves import turns
from rules.state.character import Character, Side
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import listed, shorten


class AstroCards(GameCards, game=AstroInferno):
    sheet_example = "PHY 12, stealth 14, Spear att 2 dam 4"
    player_steps = (
        "`/astro sheet` fills in your sheet from one line.",
        "`/astro attack` or `/astro check` is your action, and its card spends your `[+]`.",
        "`/astro end` buys “the conflict ends” with 3 `[+]` or more.",
    )
    gm_steps = (
        "`/astro foe` brings in an adversary.",
        "`/astro verse` begins a verse, with its end trouble.",
        "`/astro defend` calls for defense checks once everyone has acted.",
    )

    def can_follow(self, table: Table, who: Character | None, step: str) -> bool:
        if "/astro end" not in step:
            return True
        held = activation.held_by(table, who) if who else None
        return bool(held and ending.on_offer(table, held) and table.standing(Side.FOE))

    def summary(self, table: Table, who: Character) -> str:
        sheet = who.sheet
        if isinstance(sheet, Adversary):
            return _adversary(sheet)
        held = activation.held_by(table, who)
        points = f"**{held.points} {PLUS}**" if held and held.points else ""
        return dotted(_pools(who.sheet_as(Singer), whole=False), points)

    def sheet(self, table: Table, who: Character) -> Sequence[str]:
        sheet = who.sheet
        if isinstance(sheet, Adversary):
            trouble = f"End trouble: {esc(sheet.trouble)}" if sheet.trouble else ""
            return [_adversary(sheet), trouble]
        return _singer(who.sheet_as(Singer))

    def board(self, table: Table) -> Sequence[str]:
        now = table.conflict.round if table.conflict else 0
        lines = [
            f"**End trouble{'' if verse == now else f', verse {verse}'}:** {esc(trouble)}"
            for verse, trouble in state.verses_of(table).troubles.items()
        ]
        if bought := table.prompts(Ending):
            lines.append(f"{bold(bought[0].purchase.name)} has bought “the conflict ends”.")
        elif waiting := [esc(shorten(who.name, 30)) for who in turns.yet_to_act(table)]:
            lines.append(f"To act: {_some(waiting, 6)}")
        elif table.standing(Side.PARTY):
            lines.append("All have acted. The adversaries move, then the verse ends.")
        if hits := [waiting_damage(held) for held in activation.unapplied(table)]:
            lines.append(f"Damage to apply: {_some(hits, 3)}")
        for fact in state.facts_of(table):
            lines.append(dotted(f"{fact.kind.title()}: *{esc(fact.text)}*", esc(fact.by)))
        return lines

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        return panels.player_controls(play, who)

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return panels.gm_controls(play)

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        return Option(goal.title, panels.all_skills(goal.id))


@event_card.register
def _trouble_announced(event: verses.TroubleAnnounced, table: Table) -> Cards:
    title = f"End trouble for verse {event.verse}"
    return Card(title, [quote(event.trouble)], log=f"{title}: {esc(event.trouble)}")


@event_card.register
def _trouble_struck(event: verses.TroubleStruck, table: Table) -> Cards:
    title = "The end trouble strikes"
    return Card(title, [quote(event.trouble)], Tone.MIXED, log=f"{title}: {esc(event.trouble)}")


def _some(names: list[str], most: int) -> str:
    return listed(names if len(names) <= most else [*names[:most], f"{len(names) - most} more"])


def _adversary(sheet: Adversary) -> str:
    if sheet.fallen:
        return "down"
    rank = f"{sheet.heads} minions" if not sheet.relentless and sheet.heads > 1 else sheet.rank
    return dotted(rank, mortality(sheet), f"deals {sheet.damage}" if sheet.damage else "")


def _pools(sheet: Singer, whole: bool) -> str:
    """On the board, aura shows only once some is lost."""
    shown = [pool for pool in POOLS if whole or pool != "AUR" or pool in sheet.lost]
    return dotted(*(f"{pool} {sheet.left(pool)}/{sheet.most(pool)}" for pool in shown))


def _singer(sheet: Singer) -> list[str]:
    trained = dotted(*(f"{name} {value}" for name, value in sheet.trained.items()))
    qualities = [f"{name} {sheet.value(name)}" for name in skills.QUALITIES]
    experts = [name + f" ×{n}" * (n > 1) for name, n in sheet.expert_truths.items()]
    extras = dotted(
        f"Armor {sheet.armor}" if sheet.armor else "",
        f"Threshold {sheet.threshold}" if sheet.threshold else "",
        f"Skill points {sheet.skill_points}" if sheet.skill_points else "",
        "May strain an end roll" if sheet.end_strain else "",
    )
    return [
        dotted(*(f"{name.capitalize()}: {esc(text)}" for name, text in sheet.details.items())),
        f"**{_pools(sheet, whole=True)}**",
        dotted(*qualities[:3]),
        dotted(*qualities[3:]),
        extras,
        trained,
        small(f"{'Other skills' if trained else 'Skills'} equal their tree's quality."),
        *(_weapon(sheet, weapon) for weapon in sheet.weapons),
        small(f"Expert truths earned: {', '.join(experts)}") if experts else "",
    ]


def _weapon(sheet: Singer, weapon: Weapon) -> str:
    return dotted(
        bold(weapon.name),
        f"ATT {signed(weapon.att)}",
        f"DAM {weapon.dam}",
        f"TGT {weapon.tgt}",
        f"Quick {weapon.quick}" if weapon.quick > 1 else "",
        sheet.skill_with(weapon),
    )
