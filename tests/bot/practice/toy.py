"""The real bot plus `/toy`, whose commands use every kind of option, control and message."""

import io
import logging
from functools import partial

import discord
from discord import app_commands, ui

from bot.app import Undercup

toy = app_commands.Group(name="toy", description="Toys")
SIZES = [app_commands.Choice(name="Very Large", value="xl")]


async def say(interaction, text, **options):
    await interaction.response.send_message(text, **options)


@toy.command()
@app_commands.choices(size=SIZES)
async def echo(
    interaction,
    name: app_commands.Range[str, 1, 30],
    text: str | None = None,
    count: app_commands.Range[int, -3, 9] | None = None,
    size: str | None = None,
    loud: bool | None = None,
    user: discord.User | None = None,
    role: discord.Role | None = None,
    channel: discord.TextChannel | None = None,
    file: discord.Attachment | None = None,
):
    content = file and (await file.read()).decode()
    mentions = [thing and thing.mention for thing in (user, role, channel)]
    given = [name, text, count, size, loud, *mentions, content]
    await say(interaction, " / ".join(str(value) for value in given if value is not None))


@echo.autocomplete("name")
async def names(interaction, typed):
    offered = map(str, range(26)) if typed == "many" else ["Champion", "Chimera", "Imp"]
    fitting = [name for name in offered if typed == "many" or name.startswith(typed)]
    return [app_commands.Choice(name=name, value=name) for name in fitting]


@toy.command()
async def whoami(interaction):
    user = interaction.user
    roles = [role.name for role in user.roles[1:]]
    manager = interaction.permissions.manage_guild
    await say(interaction, f"{user.display_name} {roles} manager={manager}", ephemeral=True)


@toy.command()
async def where(interaction):
    channel = interaction.channel
    parent = getattr(channel, "parent", None) or getattr(channel, "category", None)
    await say(interaction, f"{channel.type.name} under {parent and parent.type.name}")


@toy.command()
async def ping(interaction, user: discord.User, really: bool):
    await say(interaction, user.mention, allowed_mentions=discord.AllowedMentions(users=really))


@toy.command()
async def whisper(interaction):
    try:
        await interaction.user.send("||psst||")
    except discord.HTTPException as error:
        await say(interaction, f"refused with {error.code}")
    else:
        await say(interaction, "sent")


@toy.command()
async def export(interaction):
    await say(interaction, "yours", file=discord.File(io.BytesIO(b"saved"), "pit.json"))


@toy.command()
async def card(interaction):
    parts = [
        ui.Section("## Pit\n-# small", accessory=ui.Thumbnail("https://example.com/pit.png")),
        ui.TextDisplay("> a \\*star\\*"),
        ui.Separator(),
        ui.Section("Imp", accessory=ui.Button(label="Hit", custom_id="hit")),
        ui.MediaGallery(discord.MediaGalleryItem("https://example.com/a.png", description="A map")),
        ui.ActionRow(ui.Button(label="Go", custom_id="go"), ui.Button(label="No", custom_id="no")),
    ]
    await say(interaction, None, view=ui.LayoutView().add_item(ui.Container(*parts)))
    await (await interaction.channel.send("board")).pin()


@toy.command()
async def clock(interaction):
    await say(interaction, f"<t:{int(interaction.client.clock())}:R>")


@toy.command()
async def fail(interaction, how: str):
    if how == "log":
        logging.getLogger("bot.toy").error("it broke")
        await say(interaction, "fine")
    elif how == "defer":
        await interaction.response.defer()


class Press(ui.DynamicItem[ui.Button], template=r"toy:(?P<label>.+)"):
    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(item)

    async def callback(self, interaction):
        pressed = f"{interaction.user.name} pressed {self.item.label}"
        if self.item.label == "Once":
            await interaction.response.edit_message(content=pressed, view=None)
        else:
            await say(interaction, f"{pressed} on {interaction.message.content}")


@toy.command()
async def buttons(interaction, title: str, labels: str, private: bool = False):
    view = ui.View(timeout=None)
    for label in labels.split(","):
        view.add_item(
            Press(ui.Button(label=label, custom_id=f"toy:{label}", disabled=label == "Off"))
        )
    await say(interaction, title, view=view, ephemeral=private)


class Menus(ui.View):
    @ui.select(
        placeholder="Target",
        max_values=2,
        options=[
            discord.SelectOption(label=name, value=name[0]) for name in ("Imp", "Ogre", "Rat")
        ],
    )
    async def target(self, interaction, menu):
        await say(interaction, f"picked {menu.values}")

    @ui.select(cls=ui.UserSelect, placeholder="Who")
    async def who(self, interaction, menu):
        await say(interaction, f"picked {menu.values[0].name}")


@toy.command()
async def menus(interaction):
    await say(interaction, "menus", view=Menus(timeout=None))


class Form(ui.Modal, title="Last words"):
    words = ui.Label(text="What do you say?", component=ui.TextInput(custom_id="words"))
    name = ui.Label(text="Name", component=ui.TextInput(custom_id="who", default="Ash"))
    end = ui.Label(
        text="Ending",
        component=ui.Select(
            custom_id="end",
            options=[
                discord.SelectOption(label="Death", value="d", default=True),
                discord.SelectOption(label="Retirement", value="r"),
            ],
        ),
    )

    async def on_submit(self, interaction):
        words, name, end = (field.component for field in (self.words, self.name, self.end))
        await say(interaction, f"{name.value} ({end.values[0]}): {words.value}")


@toy.command()
async def form(interaction):
    await interaction.response.send_modal(Form())


class ToyBot(Undercup):
    """The toys answer for themselves, so the dispatcher is kept from answering as well."""

    async def on_interaction(self, interaction):
        pass

    async def setup_hook(self):
        await super().setup_hook()
        self.tree.interaction_check = partial(app_commands.CommandTree.interaction_check, self.tree)
        self.add_dynamic_items(Press)
        self.tree.add_command(toy)
        await self.tree.sync()
