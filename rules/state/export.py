"""A campaign as a file holds it: with no server, and with its channels numbered from 1."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal
from zlib import crc32

from pydantic import AwareDatetime, Field

from rules.model import Model
from rules.state.assets import Asset
from rules.state.campaign import Campaign
from rules.state.character import Character, Status
from rules.state.documents import SCHEMA, Document, assemble
from rules.state.hidden_goals import HiddenGoals
from rules.state.scene import Scene
from rules.state.secrets import SealedPrompt
from rules.stored_message import StoredText

FORMAT = "undercup-campaign"
VERSION = 2
MAX_PLACES = 100_000
FIRST = 1

Fields = dict[str, Any]
Place = Annotated[int, Field(ge=FIRST, le=MAX_PLACES)]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Moment = Annotated[AwareDatetime, Field(ge="1970-01-01T00:00:00Z", lt="3000-01-01T00:00:00Z")]


class Sentences(Model):
    """An entry's texts as data, by which they are translated and erased."""

    crc32: int
    """Of the plain texts. If someone has edited those, they count instead."""
    line: StoredText = ""
    chronicle: StoredText = ""


def checksum(line: str, chronicle: str) -> int:
    return crc32(f"{line}\n{chronicle}".encode())


class LogEntry(Model):
    """One action. Its texts are plain, never Markdown."""

    at: Moment
    place: Place
    user: Id
    line: str = Field(max_length=10_000)
    chronicle: str = Field(default="", max_length=100_000)
    story: str = Field(default="", max_length=10_000)
    private: bool = False
    undone: bool = False
    sentences: Sentences | None = None


class State(Model):
    """Documents as they were stored, which load through the same upgrades as stored ones."""

    schema_: int = Field(alias="schema", ge=1)
    campaign: Fields
    characters: list[Fields] = Field(fail_fast=True)
    scenes: list[Fields] = Field(fail_fast=True)
    assets: list[Fields] = Field(default=[], fail_fast=True)


class Part(Model):
    """One JSON file. Only the first has the state; a long log runs on through the rest."""

    format: Literal["undercup-campaign"]
    version: Literal[1, 2]
    exported: Moment
    part: int = Field(ge=1)
    last: bool
    home: Place | None = FIRST
    """The place that opens in the channel of the import. The others are parked until resumed."""
    channels: dict[Place, Id] = {}
    """The channel that each place was, to which it can return."""
    state: State | None = None
    log: list[object]


def unsealed(document: Document) -> Document:
    """With no way to its hidden rolls, or a copy of a campaign could turn over the original's."""
    if isinstance(document, Character) and document.fate:
        return document.evolve(fate=document.fate.evolve(id="", seal="", number=0, shown=()))
    if isinstance(document, Scene):
        prompts = [
            p.evolve(secret="", seal="", number=0) if isinstance(p, SealedPrompt) else p
            for p in document.prompts
        ]
        conflict = document.conflict
        conflict = conflict and conflict.evolve(state=conflict.state.portable())
        return document.evolve(prompts=prompts, conflict=conflict)
    return document


def state_of(documents: Collection[Document], places: Mapping[int, int]) -> Fields:
    """Whatever is in a channel that `places` does not number is left out."""
    table = assemble(documents, FIRST)
    unseen = [channel for channel in table.scenes if channel not in places]
    seated_there = {who.id for channel in unseen for who in table.at(channel).combatants()}
    conflicts = {s.conflict.id for s in table.scenes.values() if s.conflict and s.channel in places}
    campaign, characters, scenes, assets = {}, [], [], []
    for document in map(unsealed, documents):
        if isinstance(document, Campaign):
            campaign = _fields(document, "id", "guild", "maker", "channel_gms", "gm_offers")
        elif isinstance(document, Asset):
            if not isinstance(document, HiddenGoals) or document.id in conflicts:
                assets.append(document.portable())
        elif isinstance(document, Scene):
            if document.channel in places:
                scenes.append(_fields(document.evolve(channel=places[document.channel]), "parents"))
        elif document.id not in seated_there and (
            not document.channel or document.channel in places
        ):
            characters.append(document.evolve(channel=places.get(document.channel or 0)))
        elif document.is_pc:
            characters.append(_released(document))
    characters.sort(key=lambda who: (not who.is_pc, len(who.id), who.id))
    return {
        "schema": SCHEMA,
        "campaign": campaign,
        "characters": [_fields(who) for who in characters],
        "scenes": sorted(scenes, key=lambda scene: scene["channel"]),
        "assets": [_fields(one) for one in sorted(filter(None, assets), key=lambda one: one.key)],
    }


def _released(who: Character) -> Character:
    """A player character who was fighting or mid-retirement in a channel that is left out."""
    settled = who.status in (Status.EXITED, Status.RETIRED)
    return who.evolve(
        channel=None,
        fate=None,
        status=who.status if settled else Status.ACTIVE,
        effects=[effect for effect in who.effects if effect.rounds is None],
    )


def _fields(document: Document, *without: str) -> Fields:
    fields: Fields = portable(document.model_dump(mode="json", exclude=set(without)))
    return fields


def portable(value: Any) -> Any:
    """Discord's ids become text, as many JSON editors round a number that long."""
    if isinstance(value, dict):
        return {key: portable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [portable(inner) for inner in value]
    return str(value) if type(value) is int and abs(value) >= 2**53 else value
