"""Starts the bot inside simcord, furnishes a server for it and keeps the page up to date."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.config import CannotStart, Config
from bot.demo import page
from bot.service import stop_on_signals

USERS = ("Ann", "Bob", "Cat")
_POLL = 0.1
_WELCOME = (
    "To play the computer, type `/stud solo` below, press Enter, then click the send arrow.\n"
    "Or send `/stud open`, and use **Viewing as** at the top to join as the other two.\n"
    "-# On Discord your cards come by DM. This preview has no DMs, so they appear here, privately."
)


async def serve(config: Config, port: int, browser: bool) -> None:
    """Serve the preview on loopback until Ctrl-C, with a database that is thrown away."""
    stop_on_signals()
    # The preview answers a click only when the bot has no timer due within this many seconds.
    # Keeping it under the computer's pause lets its moves appear one by one.
    settle_timeout = 1.0 if config.doorcard_pace >= 1 else 5.0
    with TemporaryDirectory() as folder, suppress(asyncio.CancelledError):
        # The pace is the only one of the host's settings that has any place in a demo.
        own = Config.model_construct(
            doorcard_database=Path(folder, "demo.db"), doorcard_pace=config.doorcard_pace
        )
        bot = create_bot(own, cards_in_channel=True)
        async with simcord.run(bot, check_errors=False) as env:
            try:
                preview = await _furnish(env, port)
                env.settle_timeout = settle_timeout
                await _show(env, preview, browser)
            finally:
                await bot.close()


async def _furnish(env: simcord.Env, port: int) -> Preview:
    env.backend.bot_user.name = "Doorcard"
    guild = env.create_guild("Doorcard demo")
    users = [guild.add_member(env.create_user(name)) for name in USERS]
    assert env.bot.user is not None
    # The preview shows one channel, so a table that moved to a thread would be out of sight.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel("poker", overwrites={env.bot.user: no_threads})
    await users[1].join_voice(guild.create_voice_channel("Lounge"))
    await env.bot.get_partial_messageable(channel.id).send(_WELCOME)
    return page.adapt(env.preview(channel, viewers=users, layout="channel"), port)


async def _show(env: simcord.Env, preview: Preview, browser: bool) -> None:
    try:
        async with preview:
            print(f"Doorcard's demo is at {preview.url}\nPress Ctrl-C to stop it.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.ensure_future(preview.wait_closed())
            await _keep_fresh(env, preview, closed)
    except (OSError, simcord.SetupError) as error:
        raise CannotStart(f"Cannot serve the demo: {error}", "Try another --port.") from None


async def _keep_fresh(env: simcord.Env, preview: Preview, closed: asyncio.Future[None]) -> None:
    """Republish the page whenever the bot has done something and then gone quiet."""
    shown = seen = len(env.http_requests)
    while not closed.done():
        await asyncio.wait([closed], timeout=_POLL)
        before, seen = seen, len(env.http_requests)
        if shown != seen == before:
            # It is refused while a click is being handled, and then the next round does it.
            with suppress(simcord.SetupError, TimeoutError):
                await preview.refresh()
                shown = seen
