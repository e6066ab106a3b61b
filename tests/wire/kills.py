"""Kill the bot at random moments under mixed play, then check the books against the channels.

python -m tests.wire.kills --kills 200 --seed 1
"""

import argparse
import asyncio
import random
import re
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import InteractionResponseType as Response

from bot.store import schema
from tests.wire.loopback import Loopback
from tests.wire.mixed_play import MixedPlay
from tests.wire.process import BotProcess
from tests.wire.steps import LATE, SEAL, SEALED_LINE, found, round_on, rows, seal_of

TAG = re.compile(r"\bt\d+t\b")
COUNTED = re.compile(r"(\d+) → (\d+)\.")


async def survive(discord, bot, kills, seed):
    """Returns figures, once every check has passed."""
    chance = random.Random(seed)
    play = MixedPlay(discord, chance)
    await bot.start()
    await play.set_up()
    # Time on the way in both directions, so that kills fall between a request and its answer.
    discord.lag = lambda: chance.uniform(0, 0.02)
    for _ in range(kills):
        await play_until_killed(discord, bot, play, chance)
        if chance.random() < 0.1:
            await kill_while_catching_up(discord, bot, chance.uniform(0, 0.1))
        await bot.start()
    discord.lag = None
    await until_nothing_is_owed(bot)
    await check_boards(discord, bot, play)
    await bot.start()
    await reveal_everything(discord, play)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.output, bot.output[bot.output.find("Traceback") - 300 :][:4000]
    return {"kills": kills} | await check_books(discord, bot, play)


async def play_until_killed(discord, bot, play, chance):
    """Counted in requests, so that a busy machine gets as much play as an idle one."""
    playing = asyncio.create_task(play.run())
    requests = discord.statuses.total() + chance.randint(1, 200)
    await discord.until(lambda: discord.statuses.total() >= requests or playing.done())
    await asyncio.sleep(chance.uniform(0, 0.02))
    await bot.kill()
    assert playing.cancel(), playing.exception()


async def kill_while_catching_up(discord, bot, seconds):
    """An extra kill, between the login and the gateway, while late messages are going out."""
    requests = discord.statuses.total()
    await bot.launch()
    await discord.until(lambda: discord.statuses.total() > requests + 2)
    await asyncio.sleep(seconds)
    await bot.kill()


async def until_nothing_is_owed(bot):
    async with asyncio.timeout(100):
        while await rows(bot, schema.owed):
            await asyncio.sleep(0.1)


async def check_boards(discord, bot, play):
    """Each open conflict has one pinned board, and drawing it afresh changes nothing."""
    gms = [*play.gms, play.tally]
    before = [[board.text for board in discord.pinned(gm)] for gm in gms]
    for gm in gms:
        await discord.slash(gm, "conflict show")
    assert await bot.stop() == 0
    assert before == [[board.text for board in discord.pinned(gm)] for gm in gms]
    held = [row.holds for row in await rows(bot, schema.documents)]
    assert list(map(len, before)) == [held.count(gm.channel_id) for gm in gms], before


async def reveal_everything(discord, play):
    async def reveal_all(seat):
        while True:
            answer = (await discord.slash(seat, "reveal")).original
            if "Slow down" in answer.text:
                await asyncio.sleep(1)
            elif answer.only_for and answer.text:
                return

    for server, gm in enumerate(play.gms):
        await asyncio.gather(*map(reveal_all, [gm, *play.players(server)]))
        asked = (await discord.slash(gm, "conflict close")).original
        if asked.text.startswith("Close"):
            await discord.press(gm, "Close", asked)


async def check_books(discord, bot, play):
    journal = await rows(bot, schema.journal)
    saved = {row.interaction for row in journal}
    assert len(saved) == len(journal), "an action was applied twice"
    interactions = {int(each.payload["id"]): each for each in discord.rest.interactions.values()}
    messages = list(discord.rest.messages.values())
    public = [m for gm in [*play.gms, play.tally] for m in discord.seen_by(gm) if not m.only_for]

    sent_late = {nonce.partition(".")[0] for nonce in discord.rest.nonces}
    for row in journal:
        answered = has_answer(interactions[row.interaction])
        assert answered or f"{row.action:x}" in sent_late, f"never shown: {row.line}"
    for id, each in interactions.items():
        assert id in saved or not told_the_table(each), f"never saved: {each.original.text}"

    versions = defaultdict(set)
    for message in public:
        for tag in TAG.findall(message.text) if "rolls again" not in message.text else ():
            versions[tag].add(message.text.partition(LATE)[0].strip())
    assert set(versions) == {t for t, roll in play.tagged.items() if id_of(roll) in saved}
    assert all(len(texts) == 1 for texts in versions.values()), "a roll was made twice"

    total = sum(id_of(each) in saved for each in play.counted)
    steps = {(int(a), int(b)) for a, b in found(COUNTED, discord.seen_by(play.tally))}
    assert steps == {(n, n + 1) for n in range(1, total + 1)}
    assert round_on(*discord.pinned(play.tally)) == total + 1

    return {
        "interactions": len(interactions),
        "saved": len(journal),
        "saved and unanswered when killed": sum(not interactions[id].response for id in saved),
        "late messages": sum(LATE in message.text for message in messages),
    } | await check_seals(bot, public)


async def check_seals(bot, public):
    secrets = await rows(bot, schema.secrets)
    revealed = {row.secret for row in await rows(bot, schema.reveals)}
    lines = found(SEALED_LINE, public)
    assert {line.split()[1] for line in lines} == revealed
    assert len(lines) == len(revealed), "a roll was revealed with two sets of faces"
    promised = found(SEAL, [m for m in public if not SEALED_LINE.search(m.text)])
    assert {seal_of(line) for line in lines} <= promised
    assert len(promised) >= len(secrets), "a hidden roll's seal was never posted"
    assert not any(secret.salt in bot.output for secret in secrets)
    return {
        "hidden rolls": len(secrets),
        "revealed": len(revealed),
        "Fate rolls revealed": sum(s.is_fate and s.id in revealed for s in secrets),
    }


def has_answer(interaction):
    """A deferral alone, or a form, is not one."""
    kind = interaction.response and Response(interaction.response["type"])
    if kind is Response.deferred_channel_message:
        said = interaction.original.text not in ("", "Done. The result follows.")
        return bool(said or interaction.followups)
    return kind in (Response.channel_message, Response.message_update)


def told_the_table(interaction):
    """A pick from a menu first gets an empty edit, which says nothing, even if it is refused."""
    if interaction.response and not interaction.response.get("data"):
        return any(not message.only_for for message in interaction.followups)
    return has_answer(interaction) and not interaction.original.only_for


def id_of(interaction):
    return int(interaction.payload["id"])


async def main(kills, seed):
    with TemporaryDirectory() as folder:
        async with Loopback() as discord, BotProcess(discord, Path(folder)) as bot:
            for name, figure in (await survive(discord, bot, kills, seed)).items():
                print(f"{figure:>7,}  {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    asyncio.run(main(**vars(parser.parse_args())))
