"""Writing down a move: its documents, its journal row, its undo and the messages that it owes."""

from collections.abc import Mapping, Sequence

import orjson
from sqlalchemy import bindparam, delete, select, update

from bot.store import schema
from bot.store.batch import Batch
from bot.store.deletion import erase
from bot.store.journal import TALLY_LENGTH
from bot.store.loader import Row
from bot.store.records import NO_IMAGES, Images, read_images
from rules.engine.records import (
    AssetChange,
    Binding,
    Drawing,
    Erasure,
    Forgetting,
    Imported,
    Macro,
    RecentRoll,
    Record,
    Relocation,
    Retractable,
    Reveal,
    RightsChange,
    Spending,
    Unbinding,
    Undoing,
)
from rules.frozen import frozen
from rules.message import Text
from rules.moves.rolls import RolledOpenly, SystemRolled
from rules.moves.step import Step
from rules.state.assets import PREFIX
from rules.state.campaign import Campaign
from rules.state.documents import (
    SCHEMA,
    Document,
    changes,
    documents_of,
    dump,
    is_live,
    load,
    newcomers,
    outdate,
    scene_key,
)
from rules.state.scene import Scene
from rules.state.secrets import Secret
from rules.state.table import Table
from rules.stored_message import to_json

_FINAL = Forgetting | Unbinding | Imported | Relocation | RightsChange
"""What undo cannot take back."""
_EARLIER_SPEECH = delete(schema.undo).where(
    schema.undo.c.channel == bindparam("where"), schema.undo.c.images == NO_IMAGES
)


@frozen
class Entry:
    """What is kept of an action besides its step."""

    action: int
    interaction: int
    at: float
    line: Text
    chronicle: Text
    story: str
    owed: Sequence[str]
    long_calls: Mapping[str, str]


def save(batch: Batch, step: Step, entry: Entry) -> None:
    actor, table = step.actor, step.table
    campaign = table.campaign.id if table else None
    where = {"guild": actor.guild, "campaign": campaign, "user": actor.user, "at": entry.at}
    if table is not None and step.changed:
        _save_table(batch, step, table, entry)
    elif table is not None and Retractable() in step.kept:
        # One at a time, or talk would push the moves out of undo's reach.
        batch.flush()
        batch.connection.execute(_EARLIER_SPEECH, {"where": actor.channel})
        _keep_for_undo(batch, step, table, entry, {})
    for record in step.kept:
        _keep(batch, record, step, entry.at)
    if any(isinstance(record, Erasure) for record in step.kept):
        where["campaign"] = None
    batch.done[entry.action] = entry.interaction
    batch.add(
        schema.journal,
        where
        | {
            "action": entry.action,
            "interaction": entry.interaction,
            "channel": actor.channel,
            "line": to_json(entry.line),
            "private": step.private,
            "undone": False,
            "chronicle": to_json(entry.chronicle) or None,
            "story": entry.story or None,
            "faces": _public_faces(step),
            "dice": next((r.dice for r in step.kept if isinstance(r, RecentRoll)), None),
        },
    )
    for number, body in enumerate(entry.owed):
        batch.add(schema.owed, where | {"action": entry.action, "number": number, "parcel": body})
    keep_long_calls(batch, actor.guild, actor.user, entry.long_calls)


def keep_long_calls(batch: Batch, guild: int | None, user: int, calls: Mapping[str, str]) -> None:
    for id, body in calls.items():
        batch.add(schema.long_calls, {"id": id, "guild": guild, "user": user, "body": body})


def document_row(
    campaign: Campaign, key: str, document: Document, stamp: int, at: float
) -> dict[str, object]:
    holding = document.channel if isinstance(document, Scene) and document.conflict else None
    return {
        "campaign": campaign.id,
        "key": key,
        "guild": campaign.guild,
        "live": is_live(document),
        "holds": holding,
        "schema": SCHEMA,
        "revision": 1,
        "stamp": stamp,
        "updated": at,
        "body": dump(document),
    }


def _save_table(batch: Batch, step: Step, table: Table, entry: Entry) -> None:
    campaign, before = table.campaign.id, step.before
    if before is None or before.campaign.id != campaign:
        batch.flush()
        before = batch.loader.table(campaign, table.channel)
    rows = batch.loader.rows[campaign]
    changed = dict(changes(before, table))
    undoing = next((record for record in step.kept if isinstance(record, Undoing)), None)
    stamps = _take_back(batch, undoing, table, changed) if undoing else {}
    if RightsChange() in step.kept:
        # The actions before it can still be undone.
        stamps = {"campaign": rows["campaign"].stamp}
    if assets := {r.key: r.asset for r in step.kept if isinstance(r, AssetChange)}:
        batch.flush()
        rows |= batch.loader.named_rows(campaign, assets)
        changed |= assets
    images: Images = {}
    for key, document in changed.items():
        images[key] = (document is None, old := rows.get(key))
        if old:
            outdate(old.body)
        if document is None:
            batch.put_document(campaign, key, None)
            rows.pop(key, None)
            continue
        stamp = stamps.get(key, entry.action)
        row = document_row(table.campaign, key, document, stamp, entry.at)
        batch.put_document(campaign, key, row)
        rows[key] = Row(SCHEMA, stamp, str(row["body"]))
        if key.startswith(PREFIX):
            del rows[key]  # Later moves of this batch make their tables of these.
        for user in newcomers(before, document):
            batch.add(schema.people, {"user": user, "campaign": campaign, "guild": row["guild"]})
    if before is None or before.campaign.archived:
        # Undo never takes back a campaign itself, nor its return from the archive.
        images.pop("campaign", None)
    if images and not undoing and not any(isinstance(r, _FINAL) for r in step.kept):
        _keep_for_undo(batch, step, table, entry, images)


def _keep_for_undo(batch: Batch, step: Step, table: Table, entry: Entry, images: Images) -> None:
    rolled = step.rolled or step.narration.rolls
    batch.add(
        schema.undo,
        {
            "action": entry.action,
            "guild": table.campaign.guild,
            "campaign": table.campaign.id,
            "channel": step.actor.channel,
            "user": step.actor.user,
            "line": to_json(entry.line),
            "rolled": bool(rolled) or any(isinstance(r, Reveal | Drawing) for r in step.kept),
            "private": step.private,
            "images": orjson.dumps(images, default=tuple).decode(),
        },
    )


def _take_back(
    batch: Batch, undoing: Undoing, table: Table, changed: dict[str, Document | None]
) -> dict[str, int]:
    """Strike an action out, and return the stamps that its documents had before it."""
    batch.flush()
    connection, undo, journal = batch.connection, schema.undo, schema.journal
    that = (undo.c.channel == table.channel, undo.c.action == undoing.action)
    images = read_images(connection.execute(select(undo.c.images).where(*that)).scalar_one())
    connection.execute(delete(undo).where(*that))
    connection.execute(
        update(journal).where(journal.c.action == undoing.action).values(undone=True)
    )
    now = documents_of(table)
    for key, (_deleted, image) in images.items():
        if image and key.startswith(PREFIX):
            changed[key] = load(key, image.schema, image.body)
        else:
            changed[key] = now.get(key)
    return {key: image.stamp for key, (_, image) in images.items() if image}


def _keep(batch: Batch, record: Record, step: Step, at: float) -> None:
    actor = step.actor
    match record:
        case Secret():
            kept = ("id", "campaign", "channel", "roller", "number", "is_fate", "label", "dice")
            row = {name: getattr(record, name) for name in (*kept, "salt", "character", "told")}
            faces = orjson.dumps(record.faces).decode()
            more = {"guild": actor.guild, "at": at, "show": record.show.value, "faces": faces}
            batch.add(schema.secrets, row | more)
        case Reveal(secret):
            batch.add(schema.reveals, {"secret": secret})
        case Spending(roll):
            batch.add(schema.spent, {"roll": roll, "guild": actor.guild})
        case Macro(name, None):
            mine = (schema.macros.c.user == actor.user, schema.macros.c.name == name)
            batch.direct().execute(delete(schema.macros).where(*mine))
        case Macro(name, dice):
            batch.add(schema.macros, {"user": actor.user, "name": name, "dice": dice})
            batch.flush()
        case Binding(place, campaign):
            batch.add(schema.bindings, {"place": place, "guild": actor.guild, "campaign": campaign})
            batch.direct()
        case Unbinding(campaign):
            places = schema.bindings.c.campaign == campaign
            batch.direct().execute(delete(schema.bindings).where(places))
        case Erasure(campaign):
            erase(batch.direct(), actor.guild or 0, campaign)
        case Imported(campaign):
            staged = (
                schema.erasures.c.guild == actor.guild,
                schema.erasures.c.campaign == campaign,
            )
            batch.direct().execute(delete(schema.erasures).where(*staged))
        case Relocation(place) if step.table:
            batch.put_document(step.table.campaign.id, scene_key(place), None)
            parked = update(schema.journal).where(schema.journal.c.channel == place)
            batch.direct().execute(parked.values(channel=actor.channel))


def _public_faces(step: Step) -> str | None:
    if not step.rolled or step.private or any(isinstance(r, Secret) for r in step.kept):
        return None
    # /luck counts dice, and how many a veiled foe rolls is one of its numbers.
    plain = any(isinstance(event, RolledOpenly | SystemRolled) for event in step.events)
    tables = [] if plain else filter(None, (step.before, step.table))
    if any(who.veiled for table in tables for who in table.combatants()):
        return None
    tally: dict[int, list[int]] = {}
    for sides, faces in step.rolled:
        row = tally.setdefault(sides, [sides, 0, 0])
        row[1] += len(faces)
        row[2] += sum(faces)
    text = orjson.dumps(list(tally.values())).decode()
    return text if len(text) <= TALLY_LENGTH else None
