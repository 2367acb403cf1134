"""Each patch works, and is still needed. If a `still` test fails, delete its patch."""

import email
import inspect
import json
import re
from io import BytesIO
from unittest.mock import AsyncMock

import aiohttp
import discord
import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import HTTPClient

from bot.chat.api import patches
from bot.config import Config
from tests.bot.chat.api.conftest import Client
from tests.loopback.server import until
from tests.loopback.world import Message

TRANSLATED = {"name": "hi", "type": 1, "description": "Hi", "name_localizations": {"fr": "salut"}}


def options_like(pattern):
    documented = re.findall(r"^(\w+): ", inspect.getdoc(discord.Client), re.MULTILINE)
    options = {*documented, *inspect.signature(HTTPClient).parameters}
    assert "max_messages" in options
    return {option for option in options if re.search(pattern, option)}


@pytest.mark.parametrize("flag", ["warn_nacl", "warn_dave"])
def test_a_client_still_warns_about_voice_that_it_never_uses(monkeypatch, caplog, flag):
    Client()
    assert not caplog.text
    monkeypatch.setattr(discord.VoiceClient, flag, True)
    Client()
    assert "voice will NOT be supported" in caplog.text


def test_a_client_still_has_no_option_for_an_address_or_a_requests_timeout():
    assert options_like("url|base|gateway|host|session") == set()
    others = {"heartbeat_timeout", "guild_ready_timeout", "max_ratelimit_timeout"}
    assert options_like("timeout") == others


async def test_a_client_still_waits_by_aiohttps_default(server):
    patches.point_at(Config(discord_api_url=server.settings["DISCORD_API_URL"]))
    async with Client() as client:
        await client.login(server.settings["DISCORD_TOKEN"])
        assert client.http._HTTPClient__session.timeout.sock_read == patches.SILENCE


async def test_a_client_with_a_shard_count_still_does_not_ask_for_the_gateway(server, client):
    assert not server.traffic.matching("/gateway/bot")
    server.gateway.shards = 2
    await patches.find_the_gateway(client, Config(discord_gateway_url="ws://127.0.0.1/proxy"))
    assert (client.shard_count, DiscordWebSocket.DEFAULT_GATEWAY.path) == (2, "/proxy")


async def test_a_new_session_still_keeps_a_server_that_it_did_not_name(server, client):
    server.guilds[0].has_the_bot = False
    await server.gateway.drop(resumable=False)
    await until(lambda: client.events.count(("shard_ready", 0)) == 2)
    (left,) = client.guilds
    patches.forget_guild(client, left)
    assert not client.guilds


async def test_there_is_still_no_event_for_an_answered_heartbeat(monkeypatch, client):
    monkeypatch.setattr(KeepAliveHandler, "tick", patches._tick)
    client.events.clear()
    before = client.latency
    await patches.send_heartbeat(client, 0)
    await until(lambda: client.latency != before)
    assert client.events == []


async def test_there_is_still_no_call_that_asks_for_a_sign_of_life(client):
    names = (*dir(client), *dir(client.get_shard(0)))
    assert not [name for name in names if re.search("heartbeat|ping", name)]
    client.events.clear()
    await patches.send_heartbeat(client, 0)
    await until(lambda: ("shard_heard", 0, 41.25) in client.events)


async def test_a_tree_still_loses_translations_and_deletes_other_commands(server, client):
    server.commands.replace([TRANSLATED])
    tree = discord.app_commands.CommandTree(client)
    assert (await tree.fetch_commands())[0].name_localizations == {}
    assert await patches.fetch_commands(client) == server.commands.registered
    await tree.sync()
    assert server.commands.registered == []
    await patches.put_commands(client, [TRANSLATED])
    assert [command["name"] for command in server.commands.registered] == ["hi"]


def test_json_is_still_read_by_the_slow_reader_and_ours_reads_all_that_it_does():
    assert patches._from_json is json.loads or discord.utils.HAS_ORJSON
    for text in ('{"id": 18446744073709551615, "name": "é\\ud83c\\udfb2"}', '["\\ud83c", 0.5]'):
        assert discord.utils._from_json(text) == json.loads(text)


async def test_aiohttp_still_writes_a_form_in_pieces_and_ours_says_the_same():
    async def sent(kind):
        form = kind(quote_fields=False)
        form.add_field(name="payload_json", value='{"content": "é"}')
        file = {"filename": "cards.png", "content_type": "application/octet-stream"}
        form.add_field(name="files[0]", value=BytesIO(b"\x89PNG\r\n--\0"), **file)
        body, writer = form(), AsyncMock()
        await body.write(writer)
        pieces = [bytes(call.args[0]) for call in writer.write.await_args_list]
        head = f"Content-Type: {body.content_type}\r\n\r\n".encode()
        parts = email.message_from_bytes(head + b"".join(pieces)).get_payload()
        return len(pieces), [(dict(part), part.get_payload(decode=True)) for part in parts]

    (many, theirs), (one, ours) = await sent(patches._FormData), await sent(aiohttp.FormData)
    assert many > one == 1
    assert ours == theirs
    assert ours[1][1] == b"\x89PNG\r\n--\0"


async def test_edits_and_our_own_messages_are_still_parsed_unless_skipped(server, client):
    guild = server.guilds[0]
    own = Message(server.channel(guild)).json() | {"guild_id": str(guild.id)}
    anns = own | {"author": server.user("Ann").json(), "content": "last"}

    async def heard():
        client.events.clear()
        for event, message in (("CREATE", own), ("UPDATE", anns), ("CREATE", anns)):
            await server.gateway.send(guild, f"MESSAGE_{event}", message)
        await until(lambda: any(e[0] == "message" and e[1].content for e in client.events))
        return [name for name, *_ in client.events if name in ("message", "raw_message_edit")]

    assert await heard() == ["message", "raw_message_edit", "message"]
    patches.skip_unused_events(client)
    assert await heard() == ["message"]


def test_a_webhook_still_wraps_each_answer_in_a_message_and_cannot_name_the_original():
    edit = inspect.signature(discord.Webhook.edit_message)
    assert edit.return_annotation == "WebhookMessage"
    assert edit.parameters["message_id"].annotation == "int"
    assert not [name for name in dir(discord.Webhook) if "original" in name]


async def test_a_client_still_cannot_be_given_a_second_tree_that_ignores_commands(client):
    tree = discord.app_commands.CommandTree(client)
    with pytest.raises(discord.ClientException):
        discord.app_commands.CommandTree(client)
    patches.ignore_commands(tree)
    assert not await tree.interaction_check(None)
