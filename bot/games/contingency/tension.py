"""Where the Tension Tokens lie."""

from bot.cards.actions import Action, view
from bot.cards.card import Card, Menu, Option
from rules.engine.play import Play
from rules.games.contingency import tension
from rules.games.contingency.game import Contingency
from rules.games.contingency.stage import act_of, stage_of
from rules.message import Text, _, bold, joined
from rules.state.character import Side
from rules.state.table import Table

TENSION = Action("cy.tension", tension.change)


def pools_line(table: Table) -> Text:
    scene, act = stage_of(table).scene_tokens, act_of(table).act_tokens
    return _("Tension Tokens: {scene} scene, {act} Act", scene=scene, act=act)


def pools_card(play: Play) -> Card:
    """Every pool that the actor may see. A GM also gets the means to change them."""
    play.require_game(Contingency)
    table = play.table
    holders = table.combatants(Side.FOE, Side.ALLY) + table.party_here()
    held = [(w, w.sheet.numbers()["tokens"]) for w in holders if play.is_gm or not w.veiled]
    lines = [joined(": ", (bold(who), tokens)) for who, tokens in held if tokens]
    if not play.is_gm:
        return Card(pools_line(table), lines)
    pools: list[tuple[Text, str, int | str]] = [
        (_("scene"), tension.SCENE, stage_of(table).scene_tokens),
        (_("Act"), tension.ACT, act_of(table).act_tokens),
        *((who, who.id, tokens) for who, tokens in held),
    ]
    spend = [
        Option(_("Spend: {pool}", pool=pool), TENSION(-1, key))
        for pool, key, tokens in pools
        if tokens
    ]
    gain = [Option(_("Gain: {pool}", pool=pool), TENSION(1, key)) for pool, key, _tokens in pools]
    menus = [Menu(_("Spend a token"), spend), Menu(_("Gain a token"), gain)]
    return Card(pools_line(table), lines, controls=menus).as_panel(POOLS.name)


POOLS = view("cy.pools")(pools_card)
