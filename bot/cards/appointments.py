"""GMs: offered, appointed and stood down."""

from bot.cards.actions import Action
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Ping, Style
from bot.cards.render import Cards, event_card
from rules.message import Mention, Text, _, bold
from rules.moves import appointments
from rules.state.gms import Appointment
from rules.state.table import Table

ANSWER = Action("campaign.gm", appointments.answer)


def appointee(one: Appointment) -> Text:
    return Mention("role" if one.is_role else "user", one.id)


def offer_key(one: Appointment) -> str:
    return f"gm {one.id} {one.place}"


def _post(one: Appointment, table: Table) -> Text:
    """What they are a GM of."""
    campaign = bold(table.campaign.name)
    if one.place is None:
        return campaign
    return _("{campaign} in {place}", campaign=campaign, place=Mention("channel", one.place))


@event_card.register
def _changed(event: appointments.GmChanged, table: Table) -> Cards:
    who, post = appointee(event.appointment), _post(event.appointment, table)
    if event.appointed:
        return Card(lines=[_("{who} is now a GM of {post}.", who=who, post=post)])
    return Card(lines=[_("{who} is no longer a GM of {post}.", who=who, post=post)])


@event_card.register
def _offered(event: appointments.GmOffered, table: Table) -> Cards:
    one, campaign = event.appointment, table.campaign.id
    lines: list[Block] = [
        _(
            "{gm} asks {who} to be a GM of {post}.",
            gm=event.by,
            who=appointee(one),
            post=_post(one, table),
        ),
        Small(_("A GM is mentioned when play waits for one, and gets hidden rolls by DM.")),
    ]
    controls = [
        Button(_("Accept"), ANSWER(campaign, one.id, one.place, True), Style.MAIN),
        Button(_("Decline"), ANSWER(campaign, one.id, one.place, False)),
    ]
    return Card(lines=lines, controls=controls, ping=Ping((one.id,)), offers=offer_key(one))


@event_card.register
def _offer_ended(event: appointments.OfferEnded, table: Table) -> Cards:
    return ()
