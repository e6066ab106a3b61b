"""Campaigns and their settings."""

from collections.abc import Collection, Sequence

from bot.cards.actions import Action
from bot.cards.appointments import appointee
from bot.cards.card import Button, Card, Control, Menu, Option, Ping, Style
from bot.cards.markup import bold, dotted, esc, small
from bot.cards.parking import resume_controls
from bot.cards.render import Cards, event_card, mentions
from rules.engine.play import Play
from rules.moves import campaigns, parking
from rules.state.campaign import Campaign
from rules.state.ruleset import GAMES
from rules.state.table import Table
from rules.text import counted

START_IN = Action("campaign.use", campaigns.start_in)
START_NEW = Action("campaign.new", campaigns.start_in_new_campaign)
SHELVE = Action("campaign.shelve", campaigns.shelve)


def places_shown(play: Play) -> set[int]:
    campaign = play.campaign
    posts = [*campaign.channel_gms, *(offer.appointment for offer in campaign.gm_offers)]
    return {*play.records.places(campaign.id), *(one.place for one in posts if one.place)}


def show(play: Play, seen: Collection[int]) -> Card:
    """`seen` are those of `places_shown` that the reader can see."""
    campaign, table = play.campaign, play.table
    places = " ".join(f"<#{place}>" for place in play.records.places(campaign.id) if place in seen)
    offered = [offer.appointment for offer in campaign.gm_offers]
    asked = " ".join(appointee(one) for one in offered if not one.place or one.place in seen)
    lines = [
        dotted(play.game.title, f"Act {campaign.act}", counted(len(table.party()), "character")),
        f"GM: {_gms(campaign) or 'nobody. Anyone with Manage Server can use /campaign gm.'}",
        *(f"GM in <#{c.place}>: {appointee(c)}" for c in campaign.channel_gms if c.place in seen),
        asked and f"Asked to be a GM: {asked}",
        places and f"Played in {places}",
        small("House rules (/campaign rule)"),
        *(f"`{rule.name}` {table.rule(rule)}" for rule in campaigns.rules_of(play.game)),
        small(play.game.credit) if play.game.credit else "",
    ]
    controls = resume_controls(parking.parked(play)) if play.is_campaign_gm else []
    return Card(esc(campaign.name), lines, controls=controls)


def listing(known: Sequence[Campaign]) -> Card:
    lines = [
        dotted(bold(c.name), GAMES[c.game].title, _gms(c), "archived" if c.archived else "")
        for c in known
    ]
    return Card(
        "Campaigns on this server", lines or ["None yet. Use /conflict start."], private=True
    )


def _gms(campaign: Campaign) -> str:
    return mentions(Ping(*campaign.gms()))


@event_card.register
def _which_campaign(event: campaigns.WhichCampaign, table: Table | None) -> Cards:
    uses = [
        Option(f"Use {c.name}", START_IN(c.id, event.conflict), GAMES[c.game].title)
        for c in event.campaigns
    ]
    controls: list[Control] = [Menu("Use a campaign", uses)]
    if len(uses) <= 4:
        controls = [Button(use.label, use.call) for use in uses]
    controls.append(Button("New campaign", START_NEW(event.conflict, event.game), Style.MAIN))
    return Card("Which campaign is this for?", controls=controls, private=True)


@event_card.register
def _bound(event: campaigns.Bound, table: Table) -> Cards:
    return Card(lines=[f"<#{event.place}> now plays {bold(event.campaign.name)}."])


@event_card.register
def _shelving_in_doubt(event: campaigns.ShelvingInDoubt, table: Table) -> Cards:
    verb = "Delete" if event.for_good else "Archive"
    warning = (
        "Its characters, log and hidden rolls go for good. /campaign export keeps a copy."
        if event.for_good
        else "Its channels are freed. Nothing is lost, and /campaign bind brings it back."
    )
    go = Button(verb, SHELVE(event.campaign.id, event.for_good, True), Style.DANGER)
    return Card(f"{verb} {esc(event.campaign.name)}?", [warning], controls=[go], private=True)


def exported(campaign: Campaign, zips: int) -> Card:
    what = "The chronicle is for reading. The JSON file goes to /campaign import, on any server."
    if zips:
        what = f"It is large, so it comes as {counted(zips, 'zip')}, chronicle inside. "
        what += "/campaign import takes them as they are."
    lines = [what, small("It holds your secret foes and prep, so keep it from your players.")]
    return Card(f"{esc(campaign.name)}, exported", lines, private=True)
