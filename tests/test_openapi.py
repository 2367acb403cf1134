"""The check of requests against an OpenAPI spec can fail, and sees both stand-ins for Discord."""

import aiohttp
import pytest

from tests.bot.club import open_club
from tests.loopback.server import loopback_discord
from tests.openapi import Spec

_ID = {"type": "string", "pattern": "^[0-9]+$"}
_BODY = {"application/json": {"schema": {"$ref": "#/components/schemas/Message"}}}
_FIELDS = {
    "content": {"oneOf": [{"type": "null"}, {"type": "string", "maxLength": 5}]},
    "attachments": {"items": {"properties": {"id": _ID}}},
    "thread_id": _ID,
}
TINY = {
    "paths": {
        "/channels/{id}/messages": {"post": {"requestBody": {"required": True, "content": _BODY}}},
        "/users/@me": {"get": {}},
    },
    "components": {"schemas": {"Message": {"type": "object", "properties": _FIELDS}}},
}


@pytest.mark.parametrize(
    ("method", "path", "body", "flaw"),
    [
        ("POST", "/channels/1/messages", {"content": "Hello", "attachments": [{"id": 0}]}, None),
        ("POST", "/channels/1/messages", {"content": "Too long"}, "/content"),
        ("POST", "/channels/1/messages", {"attachments": [{"id": -1}]}, "/attachments/0/id"),
        ("POST", "/channels/1/messages", {"thread_id": 1}, "/thread_id"),
        ("POST", "/channels/1/messages", None, "needs a body"),
        ("PUT", "/channels/1/messages", {}, "no such route"),
        ("POST", "/channels/1/2/messages", {}, "no such route"),
        ("GET", "/users/@me", {}, "takes no JSON"),
    ],
)
def test_it_names_what_the_spec_forbids(method, path, body, flaw):
    found = Spec(TINY).flaws(method, path, body)
    assert [flaw in line for line in found] == ([True] if flaw else [])


class TestTheHook:
    """These swap the suite's spec for one that only notes what it is asked about."""

    @pytest.fixture
    def discord_spec(self):
        class Noting(list):
            def flaws(self, *request):
                self.append(request)
                return []

        yield (noted := Noting())
        assert ("PUT", "commands") in [(method, path.split("/")[-1]) for method, path, _ in noted]

    async def test_it_sees_simcord(self):
        async with open_club():
            pass

    async def test_it_sees_the_loopback(self):
        async with loopback_discord() as discord, aiohttp.ClientSession() as session:
            address = f"{discord.settings['DISCORD_API_URL']}/applications/1/commands"
            await session.put(address, json=[])
