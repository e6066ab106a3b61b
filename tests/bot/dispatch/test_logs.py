import asyncio
import logging

import pytest

from bot.dispatch.logs import INTERACTIONS, Formatter


def line(message, error=None):
    failure = error and (type(error), error, None)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, message, (), failure)
    return Formatter(["the.token"]).format(record)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Authorization: Bot the.token!", "Authorization: Bot [hidden]!"),
        ("POST /interactions/12/aW50ZXJh/callback", "POST /interactions/12/[hidden]/callback"),
        ("url='/api/webhooks/12/aW50ZXJh'", "url='/api/webhooks/12/[hidden]'"),
        ("no\nDETAIL:  Failing row contains (3d8, [8,8,1]).", "no\nDETAIL: [hidden]"),
        ("invalid input for query argument $1: '[8,8,1]'", "query argument [hidden]"),
    ],
)
def test_what_is_private_is_cut_from_messages_and_tracebacks(text, shown):
    assert line(text).endswith(shown)
    assert line("Failed", OSError(text)).endswith(shown)


async def test_only_an_interactions_own_task_carries_its_id():
    async def writer():
        return line("Saving")

    INTERACTIONS[asyncio.current_task()] = 77
    assert line("Slow").endswith("ERROR bot interaction=77: Slow")
    assert (await asyncio.create_task(writer())).endswith("ERROR bot: Saving")
