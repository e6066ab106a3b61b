"""What people are told when Discord will not take a message."""

from dataclasses import replace

import discord

from bot.cards.blocks import Small
from bot.cards.card import Card
from bot.cards.outgoing import Outgoing, Route
from bot.delivery.failures import Cause
from rules.message import Mention, Message, Text, _, listed, spaced

LATE = Small(_("Late: this was saved earlier. If you have seen it already, it counts once."))
PINS_FULL = _("The board is not pinned: this channel's pins are full. Play goes on without it.")
NO_FILES = _("To send that file the bot needs Attach Files here, which a server admin can grant.")

_PLAY_GOES_ON = _("Play goes on and everything is saved; /conflict show has the board.")


def in_waiting(channel: int) -> Small:
    return Small(_("Its buttons are in /waiting, in {place}.", place=Mention("channel", channel)))


def shut_out(cause: Cause, interaction: discord.Interaction) -> Text:
    has, channel = interaction.app_permissions, interaction.channel
    needed = {_("View Channel"): has.view_channel}
    if isinstance(channel, discord.Thread):
        needed[_("Send Messages in Threads")] = has.send_messages_in_threads
    else:
        needed[_("Send Messages")] = has.send_messages
    needed[_("Embed Links")] = has.embed_links
    if cause is not Cause.FORBIDDEN:
        why = _("The bot cannot post in a locked thread until it is unlocked.")
    elif isinstance(channel, discord.Thread) and channel.is_private() and all(needed.values()):
        why = _(
            "The bot cannot post in a private thread until it is a member. To add it, mention "
            "{bot} in a message here.",
            bot=Mention("user", interaction.application_id),
        )
    else:
        why = _(
            "To post here by itself the bot needs {permissions}, which a server admin can grant.",
            permissions=_missing(needed),
        )
    return spaced(why, _PLAY_GOES_ON)


def no_pins(interaction: discord.Interaction) -> Text:
    has = interaction.app_permissions
    needed = {
        _("Pin Messages"): has.pin_messages,
        _("Read Message History"): has.read_message_history,
    }
    return _(
        "The board is not pinned: the bot needs {permissions} here. Play goes on without it.",
        permissions=_missing(needed),
    )


def silent_role(role: int) -> Text:
    return _(
        "The bot's pings do not notify {role}, so its GMs may miss a question. "
        "A server admin can turn on Allow anyone to @mention this role, or give the bot "
        "Mention @everyone, @here and All Roles in this channel. Or appoint each GM by name.",
        role=Mention("role", role),
    )


def unshown_answer(cause: Cause) -> Text:
    if cause is Cause.FILTERED:
        return _("This server's AutoMod or Discord's link filter blocked the answer.")
    return _("Discord would not accept the answer.")


def unshown(cause: Cause, message: Outgoing) -> Text:
    if message.route is not Route.BOARD:
        why = _unshown_card(cause, message)
    elif cause is Cause.FILTERED:
        why = _("This server's AutoMod or Discord's link filter blocked the board.")
    else:
        why = _("Discord would not accept the board.")
    return spaced(why, _PLAY_GOES_ON)


def stand_in(message: Outgoing, cause: Cause) -> Outgoing:
    """Holds nothing that a person typed, so that no result can be hidden by getting it blocked."""
    text = spaced(_unshown_card(cause, message), _("It still counts: see /log."))
    return replace(message, cards=[Card(lines=[text])], key="")


def _unshown_card(cause: Cause, message: Outgoing) -> Text:
    who = Mention("user", message.user)
    if cause is Cause.FILTERED:
        return _(
            "This server's AutoMod or Discord's link filter blocked a card for {who}.", who=who
        )
    return _("Discord would not accept a card for {who}.", who=who)


def _missing(needed: dict[Message, bool]) -> Text:
    return listed([name for name, granted in needed.items() if not granted] or list(needed))
