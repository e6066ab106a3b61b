"""A stand-in for each player's Discord app: it sends what they do and shows forms and hints."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from simcord import (
    BackendError,
    ChannelHandle,
    InteractionResult,
    MemberActor,
    ResponseMessage,
    SetupError,
)
from simcord.backend.access import message_accessible
from simcord.backend.models import Message
from simcord.interactions import resolve_handle

from bot.practice.commands import TypedCommand, message_command
from bot.practice.controls import Control, find_control
from bot.practice.errors import ClientRefusalError, FailedPlayError, MalformedPlayError
from bot.practice.forms import fill_in, form_lines
from bot.practice.screen import Screen, Shown
from bot.practice.simulator import Payload, Person, Simulator
from bot.practice.steps import Act, fold
from bot.practice.world import World

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100


@dataclass(frozen=True)
class Sent:
    """An action on its way to the bot, or the reason why it never left."""

    who: Person
    where: ChannelHandle
    result: InteractionResult | None = None
    refusal: str = ""


class Client:
    def __init__(self, env: Simulator, world: World, screen: Screen, folder: Path) -> None:
        self._env = env
        self._world = world
        self._screen = screen
        self._folder = folder
        self._forms: dict[int, Sent] = {}

    async def send(self, act: Act) -> Sent:
        who, where = self._world.seat(act.who, act.where)
        if act.verb == "submit" and (form := self._forms.get(who.id)):
            who, where = form.who, form.where
        send = {
            "say": self._say,
            "apps": self._apps,
            "command": self._command,
            "suggest": self._suggest,
            "press": self._press,
            "submit": self._submit,
        }[act.verb]
        try:
            return Sent(who, where, await send(who, where, act.text))
        except (ClientRefusalError, SetupError, BackendError) as refusal:
            return Sent(who, where, refusal=str(refusal))

    def receive(self, sent: Sent) -> list[Shown]:
        """Whatever an action brought up that is not a message."""
        if sent.refusal:
            lines = [f"Discord would not send this. {sent.refusal}."]
        elif sent.result is None:
            return []
        elif form := sent.result.modal:
            self._forms[sent.who.id] = sent
            lines = form_lines(form)
        elif (choices := sent.result.autocomplete_choices) is not None:
            lines = [f"(suggests) {choice['name']}" for choice in choices] or ["(no suggestions)"]
        else:
            return []
        return [self._screen.notice(sent.where.id, sent.who.id, lines)]

    async def _say(self, who: Person, where: ChannelHandle, text: str) -> None:
        said = self._world.with_mentions(text.replace(r"\n", "\n"))
        await (who.send(where, said) if isinstance(who, MemberActor) else who.send_dm(said))
        self._screen.look()  # Or an `expect` would take these words for the bot's.

    async def _apps(self, who: Person, where: ChannelHandle, text: str) -> InteractionResult:
        """A message command, on the newest message that holds the words after its name."""
        name, _, words = text.removeprefix("(").partition(")")
        if not (command := message_command(self._env, name)):
            raise MalformedPlayError(f"There is no message command ({name}).")
        if not isinstance(who, MemberActor):
            raise MalformedPlayError("The simulator has no message commands in DMs.")
        for message in reversed(self._visible(who, where, self._screen.messages())):
            if fold(words) in fold(" ".join(self._screen.lines(message))):
                return await who.context_menu(where, command, ResponseMessage(self._env, message))
        raise FailedPlayError(f"{who.name} sees no message with {words.strip()!r} in it.")

    def _visible(self, who: Person, where: ChannelHandle, messages: list[Message]) -> list[Message]:
        return [m for m in messages if message_accessible(self._env.backend, where.id, m, who.id)]

    async def _command(self, who: Person, where: ChannelHandle, text: str) -> InteractionResult:
        command = TypedCommand(self._env, text)
        options = command.values(self._world, where, self._upload)
        return await self._env.slash(who, where, command.name, options)

    async def _suggest(self, who: Person, where: ChannelHandle, text: str) -> InteractionResult:
        command = TypedCommand(self._env, text)
        focus, typed = command.take_focus()
        options = command.values(self._world, where, self._upload)
        return await self._env.suggest(who, where, command.name, focus, typed, options)

    async def _press(self, who: Person, where: ChannelHandle, label: str) -> InteractionResult:
        live = self._visible(who, where, self._screen.messages())
        replaced = self._visible(who, where, self._screen.replaced)
        control = find_control(label.strip(), live, replaced)
        data = {
            "custom_id": control.component["custom_id"],
            "component_type": control.component["type"],
        }
        if not control.is_button:
            data |= self._picks(who, where, control)
        return await self._env.use_control(who, control.message, data)

    def _picks(self, who: Person, where: ChannelHandle, control: Control) -> Payload:
        least, most = (control.component.get(key, 1) for key in ("min_values", "max_values"))
        if not least <= len(control.picked) <= most:
            raise ClientRefusalError(f"That menu takes from {least} to {most} choices")
        if "options" in control.component:
            return {"values": control.picked}
        resolved: Payload = {}
        values = []
        for name in control.picked:
            find = self._world.channel if name.startswith("#") else self._world.mentionable
            handle = find(name, where.guild)
            resolve_handle(who, handle, resolved, channel_id=where.id)
            values.append(str(handle.id))
        return {"values": values, "resolved": resolved}

    async def _submit(self, who: Person, _: ChannelHandle, text: str) -> InteractionResult:
        opened = self._forms.get(who.id)
        if not (opened and opened.result and (form := opened.result.modal)):
            raise FailedPlayError(f"{who.name} has no form open.")
        answers = fill_in(form, text, self._upload)
        result: InteractionResult = await who.submit_modal(opened.result, answers)
        del self._forms[who.id]
        return result

    def _upload(self, name: str) -> tuple[str, bytes]:
        for sent_name, content in reversed(self._screen.files.items()):
            if sent_name == name or fnmatchcase(sent_name, name):
                return sent_name, content
        path = self._folder / name
        try:
            return path.name, path.read_bytes()
        except OSError as error:
            raise MalformedPlayError(f"Cannot attach {name}: {error.strerror}.") from None


def fault_in(result: InteractionResult) -> str | None:
    """What Discord would hold against the bot's answer, where simcord lets it pass."""
    if not result.acknowledged:
        return "The bot did not answer."
    if result.response and result.response.flags.loading:
        return "The bot is still thinking: it deferred and never answered."
    choices = result.autocomplete_choices or []
    if len(choices) > MOST_SUGGESTIONS:
        return f"The bot made {len(choices)} suggestions; Discord takes {MOST_SUGGESTIONS}."
    texts = (str(choice[key]) for choice in choices for key in ("name", "value"))
    if any(not 1 <= len(text) <= LONGEST_SUGGESTION for text in texts):
        return f"A suggestion is empty or over {LONGEST_SUGGESTION} characters."
    return None
