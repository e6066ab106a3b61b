"""The loopback holds the bot to Discord's rules, or the tests built on it would prove nothing."""

import aiohttp
import pytest

from tests.wire.loopback import TOKEN
from tests.wire.rest import DEADLINE


@pytest.fixture
async def post(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def post(path, **body):
            async with session.post(discord.api_url + path, json=body) as answer:
                return answer.status, (await answer.json()).get("code")

        yield post


def callback(interaction):
    return "/interactions/{id}/{token}/callback?with_response=1".format(**interaction.payload)


async def test_an_interaction_is_answered_once_and_in_time(discord, post):
    first, late = (discord.slash(discord.seat("ana"), "roll") for _ in range(2))
    late.sent_at -= DEADLINE
    assert await post(callback(first), type=4, data={"content": "7"}) == (200, None)
    assert await post(callback(first), type=4, data={"content": "8"}) == (400, 40060)
    assert await post(callback(late), type=4, data={"content": "9"}) == (404, 10062)
    assert [message.text for message in discord.seen_by(discord.seat("bo"))] == ["7"]


async def test_the_first_follow_up_takes_the_privacy_of_the_defer(discord, post):
    roll = discord.slash(discord.seat("ana"), "roll")
    await post(callback(roll), type=5, data={"flags": 64})
    for content in ("first", "second"):
        await post(f"/webhooks/1000/{roll.payload['token']}", content=content)
    assert [message.text for message in discord.seen_by(discord.seat("bo"))] == ["second"]


@pytest.mark.parametrize(("landed", "sent"), [(False, 1), (True, 2)])
async def test_a_fault_strikes_as_often_as_asked(discord, post, landed, sent):
    ana = discord.seat("ana")
    discord.inject("POST /channels/*/messages", status=502, landed=landed)
    path = f"/channels/{ana.channel_id}/messages"
    assert [(await post(path, content="hi"))[0] for _ in range(2)] == [502, 200]
    assert len(discord.seen_by(ana)) == sent
