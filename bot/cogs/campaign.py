"""/campaign"""

from typing import Annotated, Literal

import discord
from discord import Interaction, app_commands

from bot.cards import campaigns as cards
from bot.cogs.base import GroupCog
from bot.cogs.options import Name, Suggested
from rules.errors import RuleError
from rules.table.game import GAMES
from rules.table.moves import campaigns
from rules.table.play import Play
from rules.text import fold

GAME_CHOICES = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]


def _settings(play: Play, typed: app_commands.Namespace) -> list[str]:
    rules = [rule for rule in campaigns.rules_of(play.game) if rule.name == fold(typed.name or "")]
    return [str(choice) for rule in rules for choice in rule.choices[:25]]


CampaignName = Annotated[str, Suggested(lambda play, _: [c.name for c in play.records.campaigns()])]
RuleName = Annotated[
    str, Suggested(lambda play, _: [r.name for r in campaigns.rules_of(play.game)])
]
RuleValue = Annotated[str, Suggested(_settings)]


@app_commands.guild_only()
class CampaignCog(GroupCog, group_name="campaign"):
    """A group's game: its GMs, channels and house rules."""

    @app_commands.command()
    @app_commands.choices(game=GAME_CHOICES)
    async def create(self, interaction: Interaction, name: Name, game: str) -> None:
        """Start a campaign in this channel, with you as GM.

        Args:
            name: What to call it
            game: What it plays; Freeform tracks any other game
        """
        await self.host.play(interaction, campaigns.create, name, game)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See this campaign's GMs, channels and house rules."""
        await self.host.look(interaction, cards.show)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See this server's campaigns."""
        await self.host.look(interaction, cards.listing)

    @app_commands.command()
    async def bind(
        self,
        interaction: Interaction,
        name: CampaignName | None = None,
        place: Literal["channel", "category"] = "channel",
    ) -> None:
        """Play a campaign here too. Threads follow their channel.

        Args:
            name: Which campaign
            place: Just this channel, or its whole category
        """
        category = getattr(interaction.channel, "category_id", None)
        if place == "category" and category is None:
            raise RuleError("This channel is in no category. Bind the channel instead.")
        where = category if place == "category" else None
        await self.host.play(interaction, campaigns.bind, name, where)

    @app_commands.command()
    async def gm(
        self,
        interaction: Interaction,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
        name: CampaignName | None = None,
    ) -> None:
        """Appoint a GM, or stand one down.

        Args:
            user: Who; yourself if left out
            role: Everyone with this role
            remove: Stand them down instead
            name: Which campaign, if not this channel's
        """
        if user and role:
            raise RuleError("Name a user or a role, one at a time.")
        id = (role or user or interaction.user).id
        await self.host.play(interaction, campaigns.appoint, id, bool(role), remove, name or "")

    @app_commands.command()
    async def rule(self, interaction: Interaction, name: RuleName, value: RuleValue) -> None:
        """Set a house rule.

        Args:
            name: Which rule
            value: Its new setting
        """
        await self.host.play(interaction, campaigns.set_rule, name, value)

    @app_commands.command()
    async def archive(self, interaction: Interaction, name: CampaignName | None = None) -> None:
        """Put a campaign away and free its channels. Asks first.

        Args:
            name: Which campaign, if not this channel's
        """
        await self.host.look(interaction, campaigns.shelve, name, for_good=False)

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: CampaignName | None = None) -> None:
        """Delete a campaign for good. Asks first.

        Args:
            name: Which campaign, if not this channel's
        """
        await self.host.look(interaction, campaigns.shelve, name, for_good=True)
