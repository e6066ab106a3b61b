"""A table as JSON documents: one for the campaign, one a character and one a channel.

Assets are documents too, but no part of a table.
"""

import json
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping

from pydantic import ConfigDict, RootModel

from rules.errors import RuleError
from rules.message import _
from rules.model import AnyKind
from rules.state.assets import PREFIX, Asset
from rules.state.campaign import Campaign
from rules.state.character import Character
from rules.state.ruleset import PLAYABLE
from rules.state.scene import Scene
from rules.state.table import Table
from rules.state.upgrades import UPGRADES

Document = Campaign | Character | Scene | Asset

SCHEMA = len(UPGRADES) + 1

_KINDS: dict[str, type[Document]] = {"campaign": Campaign, "character": Character, "scene": Scene}


class _AnyAsset(RootModel[AnyKind[Asset]]):
    model_config = ConfigDict(hide_input_in_errors=True, defer_build=True)


# Documents are frozen, so the same text can share one object. Nothing here can go stale.
_parsed: OrderedDict[str, Document] = OrderedDict()
_REMEMBERED = 3000  # more than one campaign at its caps, or each move there would parse it anew


def key_of(document: Document) -> str:
    if isinstance(document, Asset):
        return document.key
    if isinstance(document, Character):
        return f"character:{document.id}"
    return scene_key(document.channel) if isinstance(document, Scene) else "campaign"


def scene_key(channel: int) -> str:
    return f"scene:{channel}"


def is_live(document: Document) -> bool:
    """Whether every move in the campaign needs it."""
    if isinstance(document, Character):
        return document.ending is None
    return document.busy if isinstance(document, Scene) else not isinstance(document, Asset)


def dump(document: Document) -> str:
    body = _scene_json(document) if type(document) is Scene else document.model_dump_json()
    if not isinstance(document, Asset):
        _remember(body, document)
    return body


def _scene_json(scene: Scene) -> str:
    """A move leaves most prompts as they were, and they are most of a fight's scene."""
    rest = scene.model_dump_json(exclude={"prompts"}).removesuffix("}")
    return f'{rest},"prompts":[{",".join([prompt.as_json() for prompt in scene.prompts])}]}}'


def load(key: str, schema: int, body: str) -> Document:
    if schema == SCHEMA and (known := _parsed.get(body)) is not None:
        return known
    if schema > SCHEMA:
        raise RuleError(_("This was saved by a newer Undercup. Ask the bot's host to upgrade it."))
    for upgrade in UPGRADES[schema - 1 :] if schema < SCHEMA else ():
        body = json.dumps(upgrade(key, json.loads(body)))
    if key.startswith(PREFIX):
        # An import's have no key yet.
        asset = Asset.kinds.get(key.split(":")[1])
        if asset and issubclass(asset, Asset):
            return asset.model_validate_json(body)
        return _AnyAsset.model_validate_json(body).root
    kind = _KINDS[key.partition(":")[0]]
    document = _parsed.get(body) or kind.model_validate_json(body)
    _remember(body, document)
    return document


def outdate(body: str) -> None:
    """A move has replaced this document, so it would only take up room."""
    _parsed.pop(body, None)


def forget_parsed() -> None:
    _parsed.clear()


def _remember(body: str, document: Document) -> None:
    if len(_parsed) >= _REMEMBERED:
        _parsed.popitem(last=False)
    _parsed[body] = document


def assemble(
    documents: Iterable[Document],
    channel: int,
    parents: Mapping[int, tuple[int, ...]] | None = None,
) -> Table:
    characters, scenes, campaigns = {}, {}, []
    for document in documents:
        if type(document) is Character:
            characters[document.id] = document
        elif type(document) is Scene:
            scenes[document.channel] = document
        elif type(document) is Campaign:
            campaigns.append(document)
    (campaign,) = campaigns
    in_order = dict(sorted(characters.items(), key=lambda item: (len(item[0]), item[0])))
    return Table(PLAYABLE[campaign.game], campaign, in_order, scenes, channel, parents or {})


def documents_of(table: Table) -> dict[str, Document]:
    everything: list[Document] = [table.campaign, *table.characters.values()]
    return {key_of(document): document for document in (*everything, *table.scenes.values())}


def changes(before: Table | None, after: Table) -> Iterator[tuple[str, Document | None]]:
    """Each document that is new, different or (as None) gone."""
    if before is None:
        yield from documents_of(after).items()
        return
    pairs: list[tuple[Document | None, Document | None]] = [(before.campaign, after.campaign)]
    if before.characters is not after.characters:
        ids = {**before.characters, **after.characters}
        pairs += [(before.characters.get(id), after.characters.get(id)) for id in ids]
    if before.scenes is not after.scenes:
        channels = {**before.scenes, **after.scenes}
        pairs += [(before.scenes.get(id), after.scenes.get(id)) for id in channels]
    for old, new in pairs:
        if old is not new and old != new and (either := new or old):
            yield key_of(either), new


def newcomers(before: Table | None, document: Document) -> set[int]:
    """The users whom a document names, and did not name before."""
    if isinstance(document, Campaign):
        return document.people - (before.campaign.people if before else set())
    if isinstance(document, Scene):
        return set()
    if isinstance(document, Asset):
        return {document.author} if document.author else set()
    old = before.characters.get(document.id) if before else None
    known = (old.owner, old.namesake) if old else ()
    return {user for user in (document.owner, document.namesake) if user and user not in known}
