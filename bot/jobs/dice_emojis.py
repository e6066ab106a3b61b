"""Uploading the drawn dice as the application's emojis. No command ever waits for it."""

import asyncio
import logging

from discord import Client, Emoji, HTTPException

from bot import art
from bot.delivery.failures import Cause, cause_of
from bot.jobs.known_ids import KnownIds, Upload
from bot.jobs.retrying import keep_trying

log = logging.getLogger(__name__)

MOST_REFUSALS = 3
"""One refused picture does not hold up the rest, and a full application is not asked for each."""


async def keep_dice_drawn(client: Client, known: KnownIds) -> None:
    """For the one process that holds the first shard's lock."""
    meanwhile = "Could not upload the drawn dice. Numbers stand in for them"
    await keep_trying(lambda: upload_dice(client, known), meanwhile, logging.WARNING)


async def upload_dice(client: Client, known: KnownIds) -> None:
    """Discord's own list says what is missing, so nothing goes twice, wherever a run stopped."""
    there = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
    current = {
        name: Upload(there[name].id, art.fingerprint(name)) for name in art.names() if name in there
    }
    # One that we have no note of is taken as it is: a kill or a restored backup loses notes.
    noted = known.emojis
    uploads = {
        name: noted[name] if name in noted and noted[name].id == upload.id else upload
        for name, upload in current.items()
    }
    if uploads != noted:
        await known.keep_emojis(uploads)
    due = [name for name in art.names() if name not in there or uploads[name] != current[name]]
    if due:
        log.info("Uploading %d drawn dice in the background", len(due))
    refusals = []
    for name in due:
        try:
            await _upload(client, known, name, there.get(name))
        except HTTPException as error:
            refusals.append(error)
            if cause_of(error) is Cause.OUTAGE or len(refusals) == MOST_REFUSALS:
                raise
    if refusals:
        raise refusals[0]


async def _upload(client: Client, known: KnownIds, name: str, outdated: Emoji | None) -> None:
    image = await asyncio.to_thread(art.png, name)
    if outdated:  # Discord cannot change an emoji's picture.
        await outdated.delete()
        await known.keep_emojis({n: upload for n, upload in known.emojis.items() if n != name})
    emoji = await client.create_application_emoji(name=name, image=image)
    await known.keep_emojis({**known.emojis, name: Upload(emoji.id, art.fingerprint(name))})
