"""Just enough of Discord, on loopback, for the real process to log in and get ready."""

import json
import sys
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "a.good.token"
_USER = {"id": "77", "username": "Doorcard", "discriminator": "0", "avatar": None}
_APPLICATION = {
    "id": "77",
    "name": "Doorcard",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": _USER,
    "verify_key": "",
    "flags": 0,
}

_POINTED_AT_LOOPBACK = """
import sys, discord, yarl
port = sys.argv.pop(1)
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
from bot.cli import app
app()
"""


def doorcard(port, *arguments):
    """Return the command line for a `doorcard` that can reach only this port."""
    return [sys.executable, "-c", _POINTED_AT_LOOPBACK, str(port), *arguments]


def _reply(body, status=200):
    # discord.py accepts this content type only with no charset after it.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


@asynccontextmanager
async def loopback_discord():
    async def login(request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _reply({"message": "401: Unauthorized", "code": 0}, 401)
        return _reply(_USER)

    async def application(request):
        return _reply(_APPLICATION)

    async def sync(request):
        server.commands = await request.json()
        return _reply([])

    async def gateway(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            if message.json()["op"] == 2:
                ready = {"user": _USER, "guilds": [], "session_id": "1"}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{server.port}/gateway"
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        return socket

    app = web.Application()
    app.router.add_get("/api/users/@me", login)
    app.router.add_get("/api/oauth2/applications/@me", application)
    app.router.add_put("/api/applications/77/commands", sync)
    app.router.add_get("/gateway", gateway)
    async with TestServer(app, host="127.0.0.1") as server:
        yield server
