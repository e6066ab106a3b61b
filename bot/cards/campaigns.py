"""Campaigns and their settings."""

from collections.abc import Collection, Sequence

from bot.cards.actions import Action, view
from bot.cards.appointments import appointee
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Ping, Style
from bot.cards.form_parts import short_field
from bot.cards.forms import Form
from bot.cards.game_cards import GameCards
from bot.cards.house_rules import HOUSE_RULES, house_rules, rules_in_view
from bot.cards.parking import resume_controls
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import Mention, Text, _, bold, code, dotted, joined, ngettext, spaced
from rules.moves import campaigns, parking
from rules.state.campaign import Campaign
from rules.state.ruleset import GAMES, PLAYABLE
from rules.state.table import Table

START_IN = Action("campaign.use", campaigns.start_in)
START_NEW = Action("campaign.new", campaigns.start_in_new_campaign)
START_CONFLICT = Action("conflict.start", campaigns.start_conflict)
SHELVE = Action("campaign.shelve", campaigns.shelve)

START_A_CONFLICT = _("Start a conflict")


@view("conflict.start.form")
def start_form(play: Play) -> Form:
    play.require_gm(_("start a conflict"))
    name = short_field("name", _("Name"), hint=_("What to call it, if anything"))
    return Form(START_A_CONFLICT, START_CONFLICT.begun(), [name])


def places_shown(play: Play) -> set[int]:
    campaign = play.campaign
    posts = [*campaign.channel_gms, *(offer.appointment for offer in campaign.gm_offers)]
    return {*play.records.places(campaign.id), *(one.place for one in posts if one.place)}


def show(play: Play, seen: Collection[int]) -> Card:
    """`seen` are those of `places_shown` that the reader can see."""
    campaign, table = play.campaign, play.table
    places = [Mention("channel", id) for id in play.records.places(campaign.id) if id in seen]
    offered = [offer.appointment for offer in campaign.gm_offers]
    asked = [appointee(one) for one in offered if not one.place or one.place in seen]
    party = ngettext("{count} character", "{count} characters", len(table.party()))
    lines: list[Block] = [
        dotted(play.game.title, _("Act {number}", number=campaign.act), party),
        _("GM: {who}", who=gms)
        if (gms := _gms(campaign))
        else _("GM: nobody. Anyone with Manage Server can use /campaign gm."),
        *(
            _("GM in {place}: {who}", place=Mention("channel", one.place), who=appointee(one))
            for one in campaign.channel_gms
            if one.place and one.place in seen
        ),
        _("Asked to be a GM: {who}", who=spaced(*asked)) if asked else "",
        _("Played in {places}", places=spaced(*places)) if places else "",
        Small(_("House rules (/campaign rule)")),
        *(spaced(code(rule.name), table.rule(rule)) for rule in rules_in_view(table)),
        Small(play.game.credit),
    ]
    controls = resume_controls(parking.parked(play)) if play.is_campaign_gm else []
    return Card(campaign.name, lines, controls=[Button(HOUSE_RULES, house_rules()), *controls])


def listing(known: Sequence[Campaign]) -> Card:
    lines = [
        dotted(bold(c.name), PLAYABLE[c.game].title, _gms(c), _("archived") if c.archived else "")
        for c in known
    ] or [_("None yet. Use /conflict start.")]
    return Card(_("Campaigns on this server"), lines, private=True)


def _gms(campaign: Campaign) -> Text:
    return Ping(*campaign.gms()).label


@event_card.register
def _which_campaign(event: campaigns.WhichCampaign, table: Table | None) -> Cards:
    uses = [
        Option(
            _("Use {campaign}", campaign=c.name),
            START_IN(c.id, event.conflict),
            PLAYABLE[c.game].title,
        )
        for c in event.campaigns
    ]
    controls: list[Control] = [Menu(_("Use a campaign"), uses)]
    if len(uses) <= 4:
        controls = [Button(use.label, use.call) for use in uses]
    controls.append(Button(_("New campaign"), START_NEW(event.conflict, event.game), Style.MAIN))
    return Card(_("Which campaign is this for?"), controls=controls, private=True)


@event_card.register
def _which_game(event: campaigns.WhichGame, table: Table | None) -> Cards:
    games = [(game, GameCards.of(game).pitch) for game in GAMES.values()]
    lines = [Small(joined(": ", (game.title, pitch))) for game, pitch in games if pitch]
    controls: list[Control] = [
        Button(game.title, START_NEW(event.conflict, game.key)) for game in GAMES.values()
    ]
    others = sorted((game.title, key) for key, game in PLAYABLE.items() if key not in GAMES)
    systems = [Option(title, START_NEW(event.conflict, key)) for title, key in others]
    controls.append(Menu(_("The tracker, with your game's dice"), systems))
    return Card(_("Which game are you playing?"), lines, controls=controls, private=True)


@event_card.register
def _bound(event: campaigns.Bound, table: Table) -> Cards:
    place, campaign = Mention("channel", event.place), bold(event.campaign.name)
    return Card(lines=[_("{place} now plays {campaign}.", place=place, campaign=campaign)])


@event_card.register
def _shelving_in_doubt(event: campaigns.ShelvingInDoubt, table: Table) -> Cards:
    name = event.campaign.name
    if event.for_good:
        title, label = _("Delete {name}?", name=name), _("Delete")
        warning = _(
            "Its characters, log and hidden rolls go for good. /campaign export keeps a copy."
        )
    else:
        title, label = _("Archive {name}?", name=name), _("Archive")
        warning = _("Its channels are freed. Nothing is lost, and /campaign bind brings it back.")
    go = Button(label, SHELVE(event.campaign.id, event.for_good, True), Style.DANGER)
    return Card(title, [warning], controls=[go], private=True)


def exported(campaign: Campaign, zips: int) -> Card:
    what = _("The chronicle is for reading. The JSON file goes to /campaign import, on any server.")
    if zips:
        what = ngettext(
            "It is large, so it comes as {count} zip, chronicle inside. "
            "/campaign import takes it as it is.",
            "It is large, so it comes as {count} zips, chronicle inside. "
            "/campaign import takes them as they are.",
            zips,
        )
    warning = Small(_("It holds your secret foes and prep, so keep it from your players."))
    return Card(_("{campaign}, exported", campaign=campaign.name), [what, warning], private=True)
