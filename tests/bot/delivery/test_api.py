"""discord.py's private parts: used in one module, and watched for changes."""

import inspect
import re
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter as Adapter
from discord.webhook.async_ import async_context

from bot.delivery import api

BODY = {"payload", "multipart", "files"}
PRIVATE = re.compile(
    r"\bdiscord\.(http|gateway|state|webhook)\b|\.http\b"
    r"|\b(interaction|client|bot|user|member|guild|channel|message)\._[a-z]"
)


@pytest.mark.parametrize(
    ("method", "positional", "named"),
    [
        (HTTPClient.send_message, ["channel_id"], {"params"}),
        (HTTPClient.edit_message, ["channel_id", "message_id"], {"params"}),
        (HTTPClient.get_bot_gateway, [], set()),
        (Adapter.create_interaction_response, ["interaction_id", "token"], {"session", "params"}),
        (Adapter.execute_webhook, ["webhook_id", "token"], {"wait", "with_components", *BODY}),
        (Adapter.edit_original_interaction_response, ["application_id", "token"], BODY),
        (Adapter.get_original_interaction_response, ["application_id", "token"], {"session"}),
    ],
)
def test_each_call_takes_what_we_pass(method, positional, named):
    _, *parameters = inspect.signature(method).parameters.values()
    assert [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD] == positional
    assert named <= {p.name for p in parameters}


def test_the_parts_that_we_reach_for_are_there():
    assert MultipartParameters._fields == ("payload", "multipart", "files")
    assert "_session" in discord.Interaction.__slots__
    assert isinstance(async_context.get(), Adapter)
    assert "DEFAULT_GATEWAY" in inspect.getsource(DiscordWebSocket.from_client)


def test_a_proxys_address_is_the_one_that_requests_use(monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    api.use_address("http://127.0.0.1:1/api/")
    assert Route("GET", "/gateway").url == "http://127.0.0.1:1/api/gateway"


def test_no_other_module_reaches_into_discord_py():
    module = Path(api.__file__)
    sources = module.parents[1].rglob("*.py")
    assert [path for path in sources if PRIVATE.search(path.read_text("utf-8"))] == [module]
