"""Where the Tension Tokens lie."""

from bot.cards.actions import Action, view
from bot.cards.card import Card, Menu, Option
from bot.cards.markup import bold
from rules.engine.play import Play
from rules.games.contingency import tension
from rules.games.contingency.game import Contingency
from rules.games.contingency.stage import act_of, stage_of
from rules.state.character import Side
from rules.state.table import Table

TENSION = Action("cy.tension", tension.change)


def pools_line(table: Table) -> str:
    scene, act = stage_of(table).scene_tokens, act_of(table).act_tokens
    return f"Tension Tokens: {scene} scene, {act} Act"


def pools_card(play: Play) -> Card:
    """Every pool that the actor may see. A GM also gets the means to change them."""
    play.require_game(Contingency)
    table = play.table
    holders = table.combatants(Side.FOE, Side.ALLY) + table.party_here()
    held = [(w, w.sheet.numbers()["tokens"]) for w in holders if play.is_gm or not w.veiled]
    lines = [f"{bold(who.name)}: {tokens}" for who, tokens in held if tokens]
    if not play.is_gm:
        return Card(pools_line(table), lines)
    pools = [
        ("scene", tension.SCENE, stage_of(table).scene_tokens),
        ("Act", tension.ACT, act_of(table).act_tokens),
        *((who.name, who.id, tokens) for who, tokens in held),
    ]
    spend = [Option(f"Spend: {name}", TENSION(-1, key)) for name, key, tokens in pools if tokens]
    gain = [Option(f"Gain: {name}", TENSION(1, key)) for name, key, _ in pools]
    menus = [Menu("Spend a token", spend), Menu("Gain a token", gain)]
    return Card(pools_line(table), lines, controls=menus).as_panel(POOLS.name)


POOLS = view("cy.pools")(pools_card)
