"""/campaign"""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import discord
from discord import Interaction, app_commands

from bot.cards import blocks
from bot.cards import campaigns as cards
from bot.cogs.base import GroupCog
from bot.cogs.options import GameName, Name
from bot.cogs.transformers import Suggested
from bot.delivery.visibility import can_see, is_private, is_public, is_shut_to, seen_among
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import actor_of, parents_of
from bot.transfer.apart import Apart
from bot.transfer.exporting import export_campaign
from bot.transfer.files import MEMORY, SECONDS, File, require_size
from bot.transfer.importing import staged
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _, spaced
from rules.moves import appointments, campaigns, imports
from rules.state.campaign import Campaign
from rules.state.gms import Appointment
from rules.text import lookup


def _settings(play: Play, typed: app_commands.Namespace) -> list[str]:
    rule = lookup(typed.name or "", ((rule.name, rule) for rule in campaigns.rules_of(play.game)))
    return [str(choice) for choice in rule.choices] if rule else []


CampaignName = Annotated[
    str, Suggested(lambda play, _typed: [c.name for c in campaigns.managed(play)])
]
RuleName = Annotated[
    str, Suggested(lambda play, _typed: [r.name for r in campaigns.rules_of(play.game)])
]
RuleValue = Annotated[str, Suggested(_settings)]
Place = Literal["thread", "channel", "category"]


def _to_bind(interaction: Interaction, place: Place | None) -> int | None:
    """None for where they are. Anything wider reaches other people, so it takes a permission."""
    here, member = interaction.channel, interaction.user
    in_thread = isinstance(here, discord.Thread)
    if place == "thread" and not in_thread:
        raise RuleError(_("This is not a thread. Run that in the thread, or bind the channel."))
    if place in (None, "thread" if in_thread else "channel"):
        return None
    parents, step = parents_of(here), int(in_thread and place == "category")
    if step >= len(parents):
        raise RuleError(_("This channel is in no category. Bind the channel instead."))
    wider = interaction.guild and interaction.guild.get_channel(parents[step])
    may = isinstance(member, discord.Member) and wider and wider.permissions_for(member)
    if not (interaction.permissions.manage_guild or (may and may.manage_channels)):
        needs = (
            _("Binding the whole category needs Manage Channels for it, or Manage Server.")
            if place == "category"
            else _("Binding the whole channel needs Manage Channels for it, or Manage Server.")
        )
        raise RuleError(spaced(needs, _("Leave out “place” to bind just here.")))
    return parents[step]


def _places_to_see(play: Play) -> list[tuple[Campaign, list[int]]]:
    """The server's campaigns, each with places of which the actor must see one to know of it."""
    known = {campaign.id for campaign in campaigns.managed(play)}
    known |= {play.campaign.id} if play.maybe_table else set()
    return [
        (c, [play.actor.channel] if c.id in known else play.records.places(c.id))
        for c in play.records.campaigns()
    ]


@app_commands.guild_only()
class CampaignCog(GroupCog, group_name="campaign"):
    """A group's game: its GMs, channels and house rules."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._apart = Apart(SECONDS, MEMORY)

    @app_commands.command()
    async def create(self, interaction: Interaction, name: Name, game: GameName) -> None:
        """Start a campaign in this channel, with you as GM.

        Args:
            name: What to call it
            game: What it plays; type its name, or Freeform for one that is not listed
        """
        deserted = await self._is_deserted(interaction)
        await self.dispatcher.play(interaction, campaigns.create, name, game, deserted)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See this campaign's GMs, channels and house rules."""
        places = await self.dispatcher.consult(actor_of(interaction), cards.places_shown)
        await self.dispatcher.view(interaction, cards.show, await seen_among(interaction, places))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See this server's campaigns."""
        found = await self.dispatcher.consult(actor_of(interaction), _places_to_see)
        seen = await seen_among(interaction, {id for _campaign, places in found for id in places})
        known = [campaign for campaign, places in found if seen.intersection(places)]
        await self.dispatcher.show(interaction, cards.listing(known))

    @app_commands.command()
    async def bind(
        self,
        interaction: Interaction,
        name: CampaignName | None = None,
        place: Place | None = None,
    ) -> None:
        """Play a campaign here too. Threads follow their channel.

        Args:
            name: Which campaign
            place: This thread, its channel or forum, or the whole category; just here if left out
        """
        where = _to_bind(interaction, place)
        deserted = await self._is_deserted(interaction)
        await self.dispatcher.play(interaction, campaigns.bind, name, where, deserted)

    @app_commands.command()
    async def gm(
        self,
        interaction: Interaction,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
        name: CampaignName | None = None,
        channel: discord.abc.GuildChannel | discord.Thread | None = None,
    ) -> None:
        """Appoint a GM, or stand one down.

        Args:
            user: Who; yourself if left out
            role: Everyone with this role
            remove: Stand them down instead
            name: Which campaign, if not this channel's
            channel: Only for this channel and its threads
        """
        if user and role:
            raise RuleError(_("Name a user or a role, one at a time."))
        id = (role or user or interaction.user).id
        who = Appointment(id=id, is_role=bool(role), place=channel.id if channel else None)
        if channel and not await can_see(interaction, channel.id):
            raise RuleError(_("You cannot see that channel. Ask a GM who can."))
        if remove:
            await self.dispatcher.play(interaction, appointments.stand_down, who, name)
        else:
            await self.dispatcher.play(
                interaction, appointments.appoint, who, name, parents_of(channel)
            )

    @app_commands.command()
    async def rule(self, interaction: Interaction, name: RuleName, value: RuleValue) -> None:
        """Set a house rule.

        Args:
            name: Which rule
            value: Its new setting
        """
        await self.dispatcher.play(interaction, campaigns.set_rule, name, value)

    @app_commands.command()
    async def export(self, interaction: Interaction, name: CampaignName | None = None) -> None:
        """GM: get this campaign as a file to keep or import, and a chronicle to read.

        Args:
            name: Which campaign, if not this channel's
        """
        dispatcher, actor = self.dispatcher, actor_of(interaction)
        table = await dispatcher.consult(actor, lambda play: campaigns.for_export(play, name))
        visible, limit = partial(can_see, interaction), interaction.filesize_limit
        files = await export_campaign(
            dispatcher.store,
            self._apart,
            table,
            actor.user,
            visible,
            limit,
            dispatcher.clock(),
            is_public(interaction),
        )
        zips = sum(file.is_zip for file in files)
        card = cards.exported(table.campaign, zips)
        for group in [[file] for file in files] if zips else [files]:
            attached = [blocks.File(file.name, file.data) for file in group]
            await dispatcher.show(interaction, replace(card, lines=[*card.lines, *attached]))

    @app_commands.command(name="import")
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        file2: discord.Attachment | None = None,
        file3: discord.Attachment | None = None,
        file4: discord.Attachment | None = None,
        file5: discord.Attachment | None = None,
    ) -> None:
        """Make a new campaign in this channel from an export, with you as GM.

        Args:
            file: The JSON or zip file from /campaign export
            file2: Its second file, if it came in several
            file3: Its third file
            file4: Its fourth file
            file5: Its fifth file
        """
        dispatcher, actor = self.dispatcher, actor_of(interaction)
        attachments = [one for one in (file, file2, file3, file4, file5) if one]
        for one in attachments:
            require_size(one.filename, one.size)
        await dispatcher.consult(actor, imports.require_room)
        files = [File(one.filename, await one.read()) for one in attachments]
        staging = staged(
            dispatcher.store,
            self._apart,
            files,
            actor.guild or 0,
            actor.channel,
            dispatcher.clock(),
        )
        async with staging as table:
            await dispatcher.play(interaction, imports.adopt, table)

    @app_commands.command()
    async def archive(self, interaction: Interaction, name: CampaignName | None = None) -> None:
        """Put a campaign away and free its channels. Asks first.

        Args:
            name: Which campaign, if not this channel's
        """
        await self.dispatcher.view(interaction, campaigns.shelve, name, for_good=False)

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: CampaignName | None = None) -> None:
        """Delete a campaign for good. Asks first.

        Args:
            name: Which campaign, if not this channel's
        """
        await self.dispatcher.view(interaction, campaigns.shelve, name, for_good=True)

    async def _is_deserted(self, interaction: Interaction) -> bool:
        """Whether this is a private place that none of its GMs can see."""
        if not is_private(interaction):
            return False
        table = await self.dispatcher.consult(actor_of(interaction), lambda play: play.maybe_table)
        if table is None or table.gms.include(actor_of(interaction)):
            return False
        return await is_shut_to(interaction, table.gms)
