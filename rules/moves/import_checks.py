"""Reading an export that anyone may have edited. A refusal names the place of the damage."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import ValidationError

from rules.errors import RuleError
from rules.message import Text, _, decimal
from rules.moves.campaigns import rules_of
from rules.moves.erasure import nameless
from rules.state import caps, counter, export
from rules.state.assets import PREFIX, Asset
from rules.state.campaign import Campaign
from rules.state.character import Character
from rules.state.clock import Clock, SecretClock
from rules.state.documents import SCHEMA, Document, assemble, load
from rules.state.export import FIRST, MAX_PLACES, Fields, LogEntry, Part, State
from rules.state.game_state import limit_passed
from rules.state.goal import Goal
from rules.state.ruleset import PLAYABLE, Ruleset
from rules.state.scene import Conflict, Scene
from rules.state.table import Table
from rules.stored_message import weight
from rules.text import clean_name, one_line, shorten, visible

MAX_DOCUMENTS = 20_000
_LONGEST = {
    "campaign": 100_000,
    "character": 100_000,
    "scene": 2_000_000,
    "entry": 100_000,
    PREFIX: 2_000_000,
}
"""As JSON. Each is well above what play can make, and bounds the fields that have no limit."""
NEWER = _("That export is from a newer Undercup. Ask the bot's host to upgrade, then try again.")

N = TypeVar("N", Campaign, Character, Conflict, Goal, Clock, counter.Counter)


class DamageError(RuleError):
    def __init__(self, place: Text, problem: Text) -> None:
        place = shorten(visible(place), 120) if isinstance(place, str) else place
        super().__init__(
            _(
                "That export is damaged at {place}: {problem}. Nothing was imported.",
                place=place,
                problem=problem,
            )
        )


class _ProblemError(RuleError):
    """Its message is a clause, to follow the place."""


def read_part(parsed: object, file: str) -> tuple[Part, list[LogEntry]]:
    if not isinstance(parsed, dict) or parsed.get("format") != export.FORMAT:
        raise RuleError(
            _("{file} is not a campaign. Attach the file from /campaign export.", file=file)
        )
    if type(version := parsed.get("version")) is int and version > export.VERSION:
        raise RuleError(NEWER)
    with _at(file):
        part = Part.model_validate(parsed)
    log = []
    for index, fields in enumerate(part.log):
        with _at(f"{file}, log.{index}"):
            if isinstance(fields, dict) and (data := fields.get("sentences")):
                _require(weight(data) <= _LONGEST["entry"], _("it is larger than play can make it"))
                _require_visible(data)
            log.append(LogEntry.model_validate(fields))
    return part, log


def read_state(
    state: State, id: str, guild: int, here: int, channel_of: Callable[[int], int]
) -> Table:
    """The whole campaign, the fallen and idle scenes too, as it will stand on its new server."""
    if state.schema_ > SCHEMA:
        raise RuleError(NEWER)
    if len(state.characters) + len(state.scenes) > MAX_DOCUMENTS:
        raise RuleError(
            _("An import holds at most {most} characters and scenes.", most=decimal(MAX_DOCUMENTS))
        )
    with _at("state.campaign"):
        campaign = _load("campaign", state.schema_, state.campaign | {"id": id, "guild": guild})
        assert isinstance(campaign, Campaign)
        game = _check_campaign(campaign)
    documents: list[Document] = [campaign]
    for key, group in (("character", state.characters), ("scene", state.scenes)):
        for index, fields in enumerate(group):
            with _at(f"state.{key}s.{index}"):
                document = export.unsealed(_load(key, state.schema_, fields))
                assert isinstance(document, Character | Scene)
                _check(document, campaign, game)
                if document.channel is not None:
                    document = document.evolve(channel=channel_of(document.channel))
                documents.append(document)
    table = assemble(documents, here)
    with _at("state"):
        _require(
            len(documents) == 1 + len(table.characters) + len(table.scenes), _("an id is repeated")
        )
        _check_caps(table)
        if problem := table.contradiction():
            raise _ProblemError(problem)
    return _with_few_owned(table)


def read_assets(state: State) -> list[Asset]:
    assets: dict[str, Asset] = {}
    held = Counter[type[Asset]]()
    for index, fields in enumerate(state.assets):
        with _at(f"state.assets.{index}"):
            asset = _load(PREFIX, state.schema_, fields)
            assert isinstance(asset, Asset)
            _require(asset.key not in assets, _("an id is repeated"))
            held[type(asset)] += 1
            asset.cap.require_within(held[type(asset)])
            assets[asset.key] = asset
    return [kept for asset in assets.values() if (kept := asset.portable())]


def _check_caps(table: Table) -> None:
    fielded, unseen = table.fielded(), [who for who in table.characters.values() if who.unseen]
    lurking = Counter(who.channel for who in unseen)
    caps.CHARACTERS.require_within(len(table.living()))
    caps.ROSTER.require_within(lurking.pop(None, 0))
    caps.COMBATANTS.require_within(max(lurking.values(), default=0))
    caps.FOES.require_within(len(fielded))
    caps.SCENES.require_within(sum(scene.busy for scene in table.scenes.values()))


def _with_few_owned(table: Table) -> Table:
    """Nobody agreed to this file, so it gives nobody more characters than a campaign holds.

    The living come first, then the newest. The rest stay, with no player and no player's name.
    """
    characters, owned, named = dict(table.characters), Counter[int | None](), Counter[int | None]()
    newest_first = list(characters.values())[::-1]
    for who in sorted(newest_first, key=lambda c: (not c.is_pc, bool(c.ending))):
        owned[who.owner] += 1
        if who.owner and owned[who.owner] > caps.CHARACTERS.most:
            characters[who.id] = who.evolve(owner=None)
        named[who.namesake] += 1
        if who.namesake and named[who.namesake] > caps.CHARACTERS.most:
            characters[who.id] = nameless(characters[who.id])
    return Table(table.game, table.campaign, characters, table.scenes, table.channel)


def _load(key: str, schema: int, fields: Fields) -> Document:
    body = json.dumps(fields, ensure_ascii=False)
    _require(
        max(len(body), weight(fields)) <= _LONGEST[key], _("it is larger than play can make it")
    )
    _require_visible(fields)
    document = load(key, schema, json.dumps(fields))
    if isinstance(document, SecretClock):
        return document.evolve(clock=_renamed(document.clock))
    if isinstance(document, Asset):
        _require(document.id == one_line(document.id), _("its name is not one clean line"))
        return document
    if isinstance(document, Campaign):
        clocks, counters = map(_renamed, document.clocks), map(_renamed, document.counters)
        return _renamed(document).evolve(clocks=[*clocks], counters=[*counters])
    if isinstance(document, Character):
        return _renamed(document).evolve(counters=[*map(_renamed, document.counters)])
    conflict = document.conflict
    if conflict and conflict.name:
        conflict = _renamed(conflict)
    return document.evolve(conflict=conflict, goals=[_renamed(goal) for goal in document.goals])


def _renamed(named: N) -> N:
    """An edited name is read as a typed one is."""
    _require("\n" not in named.name, _("its name is not one clean line"))
    return named.evolve(name=clean_name(named.name))


def _check_campaign(campaign: Campaign) -> Ruleset:
    game = PLAYABLE.get(campaign.game)
    if game is None:
        raise _ProblemError(_("this Undercup does not play its game"))
    _require(len({c.id for c in campaign.clocks}) == len(campaign.clocks), _("an id is repeated"))
    _require(isinstance(campaign.state, game.campaign_state), _("its state is another game's"))
    rules = {rule.name: rule for rule in rules_of(game)}
    for name, value in campaign.house_rules.items():
        _require(name in rules and rules[name].read(value) == value, _("an unknown house rule"))
    return game


def _check(document: Character | Scene, campaign: Campaign, game: Ruleset) -> None:
    place = document.channel
    _require(
        place is None or FIRST <= place <= MAX_PLACES, _("its channel is not a place's number")
    )
    if isinstance(document, Character):
        _check_character(document, campaign, game)
        return
    conflict = document.conflict
    _require(isinstance(document.state, game.scene_state), _("its state is another game's"))
    _require(not conflict or isinstance(conflict.state, game.conflict_state), _("another game's"))
    ids = [goal.id for goal in document.goals] + [prompt.id for prompt in document.prompts]
    _require(len(set(ids)) == len(ids), "an id is repeated")


def _check_character(who: Character, campaign: Campaign, game: Ruleset) -> None:
    sheet = game.sheet if who.is_pc else game.foe_sheet
    _require(isinstance(who.sheet, sheet), _("its sheet is of the wrong kind"))
    _require(not who.fate or (who.is_pc and who.channel is not None), _("its Fate roll is nowhere"))
    _require_ids(who.owner or 1, who.namesake or 1)
    kind, _dot, number = who.id.partition(".")
    made = number.isdecimal() and len(number) < 10 and int(number) <= campaign.characters_made
    _require(
        (kind == "pc" and made) if who.is_pc else (kind == "npc" and len(number) <= 16),
        _("its id is not one that Undercup gave out"),
    )


def _require_ids(*ids: int) -> None:
    _require(all(0 < id < 2**63 for id in ids), _("a Discord id is out of range"))


def _require(holds: bool, problem: Text) -> None:
    if not holds:
        raise _ProblemError(problem)


def _require_visible(value: object) -> None:
    for text in _texts(value):
        _require(text == visible(text), _("some text holds an invisible control character"))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(inner)


_PROBLEMS = {"missing": _("it is missing"), "extra_forbidden": _("Undercup has no such key")}


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        reason = (
            _PROBLEMS.get(problem["type"]) or limit_passed(error) or _("it cannot have that value")
        )
        raise DamageError(".".join([place, *map(str, problem["loc"])]), reason) from None
    except _ProblemError as error:
        raise DamageError(place, error.message) from None
    except RuleError as error:
        raise RuleError(
            _(
                "That export is damaged at {place}: {refusal} Nothing was imported.",
                place=place,
                refusal=error.message,
            )
        ) from None
    except RecursionError:
        raise DamageError(place, _("it nests too deep")) from None
