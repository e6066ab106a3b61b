"""What people are told when Discord will not take a message."""

from dataclasses import replace

import discord

from bot.cards.markup import mention, mention_role, small
from bot.cards.parcels import Parcel
from bot.delivery.failures import Cause
from rules.text import listed

LATE = small("Late: this was saved earlier. If you have seen it already, it counts once.")
IN_WAITING = small("Its buttons are in /waiting, in <#{channel}>.")
PINS_FULL = "The board is not pinned: this channel's pins are full. Play goes on without it."
NO_FILES = "To send that file the bot needs Attach Files here, which a server admin can grant."

PLAY_GOES_ON = "Play goes on and everything is saved; /conflict show has the board."


def shut_out(cause: Cause, interaction: discord.Interaction) -> str:
    if cause is not Cause.FORBIDDEN:
        return f"The bot cannot post in a locked thread until it is unlocked. {PLAY_GOES_ON}"
    has = interaction.app_permissions
    needed = {"View Channel": has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    needed["Embed Links"] = has.embed_links
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.is_private() and all(needed.values()):
        return (
            "The bot cannot post in a private thread until it is a member. To add it, mention "
            f"{mention(interaction.application_id)} in a message here. {PLAY_GOES_ON}"
        )
    return (
        f"To post here by itself the bot needs {_missing(needed)}, which a server admin can grant. "
        + PLAY_GOES_ON
    )


def no_pins(interaction: discord.Interaction) -> str:
    has = interaction.app_permissions
    needed = {"Pin Messages": has.pin_messages, "Read Message History": has.read_message_history}
    return (
        f"The board is not pinned: the bot needs {_missing(needed)} here. Play goes on without it."
    )


def silent_role(role: int) -> str:
    return (
        f"The bot's pings do not notify {mention_role(role)}, so its GMs may miss a question. "
        "A server admin can turn on Allow anyone to @mention this role, or give the bot "
        "Mention @everyone, @here and All Roles in this channel. Or appoint each GM by name."
    )


def _missing(needed: dict[str, bool]) -> str:
    return listed([name for name, granted in needed.items() if not granted] or list(needed))


def unshown(cause: Cause, what: str) -> str:
    if cause is Cause.FILTERED:
        return f"This server's AutoMod or Discord's link filter blocked {what}."
    return f"Discord would not accept {what}."


def stand_in(parcel: Parcel, cause: Cause) -> Parcel:
    """Holds nothing that a person typed, so that no result can be hidden by getting it blocked."""
    text = f"{unshown(cause, f'a card for {mention(parcel.user)}')} It still counts: see /log."
    return replace(parcel, text=text, rows=[], updates="")
