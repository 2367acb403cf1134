"""Puts the bot together, and runs it."""

import asyncio
import logging
import signal
from contextlib import suppress
from random import Random, SystemRandom

import discord
from discord import InteractionType

from ai import warmup
from bot.archive import Archive
from bot.chat import clicks, voice
from bot.chat.commands import CommandTree, Stud
from bot.chat.desk import Desk
from bot.chat.messenger import Messenger
from bot.chat.opening import INVITE_PERMISSIONS
from bot.chat.panels import Panels
from bot.chat.tokens import NETWORK_ERRORS, Tokens
from bot.config import CannotStart, Config, load_config
from bot.delivery import Delivery
from bot.store.log import Log
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.rulebooks import Rulebooks
from bot.store.sqlite import Database, StoreError
from bot.store.tallies import Tallies
from bot.tables import Tables
from bot.timers import Timers

log = logging.getLogger(__name__)

_WHERE_TOKENS_ARE = "https://discord.com/developers/applications (your app, Bot, Reset Token)"

# The bot never joins voice, so it has no use for discord.py's warnings that it could not.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def now() -> float:
    # discord.py's clock and not the system's, because simcord moves this one.
    return discord.utils.utcnow().timestamp()


class Doorcard(discord.Client):
    def __init__(self, config: Config, rng: Random, cards_in_channel: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._database = Database(config.doorcard_database)
        store, outbox, people = Log(self._database), Outbox(self._database), People(self._database)
        tables, tokens = Tables(store, now, config.doorcard_pace, rng), Tokens(now)
        panels = Panels(tables, people, tokens, has_dms=not cards_in_channel)
        messenger = Messenger(self, tables, outbox, people, tokens, panels)
        self._chatter = messenger.chatter

        self._timers = Timers(tables, store, outbox, now, rng)
        self._delivery = Delivery(tables, outbox, messenger.deliver, now)
        tables.on_commit += [
            lambda posts: self._delivery.wake(post.lane for post in posts),
            lambda _: self._timers.wake(),
        ]
        shelves = Archive(store), Rulebooks(self._database), Tallies(self._database)
        self.desk = Desk(tables, people, *shelves, tokens, self._delivery, panels)
        self.tree = CommandTree(self)
        self.tree.add_command(Stud(self.desk))

    async def setup_hook(self) -> None:
        await self._database.open()
        warmup.start()
        await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("Add Doorcard to a server: %s", invite)

    async def on_ready(self) -> None:
        log.info("Ready to deal as %s.", self.user)
        await self.on_resumed()

    async def on_resumed(self) -> None:
        self._timers.resume()
        await self._delivery.resume()

    async def on_disconnect(self) -> None:
        self._timers.pause()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await clicks.handle(self.desk, interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:
            self._chatter.heard(message)

    async def on_voice_state_update(
        self, _: discord.Member, before: discord.VoiceState, after: discord.VoiceState
    ) -> None:
        await voice.someone_moved(self.desk.tables, before, after)

    async def close(self) -> None:
        await self._timers.stop()
        await self._delivery.stop()
        await super().close()
        await self._database.close()


def create_bot(
    config: Config | None = None, *, rng: Random | None = None, cards_in_channel: bool = False
) -> Doorcard:
    """Return the bot, unstarted. Unless told otherwise it shuffles with the system's randomness."""
    return Doorcard(config or load_config(), rng or SystemRandom(), cards_in_channel)


async def serve(config: Config) -> None:
    """Run on Discord until Ctrl-C or SIGTERM."""
    token = config.discord_token.get_secret_value()
    cure = f"Copy one from {_WHERE_TOKENS_ARE} into .env as DISCORD_TOKEN=..."
    if not token:
        raise CannotStart("There is no bot token: DISCORD_TOKEN is not set.", cure)
    if not (token.isascii() and token.isprintable()):
        raise CannotStart("DISCORD_TOKEN holds characters that no bot token has.", cure)
    stop_on_signals()
    try:
        with suppress(asyncio.CancelledError):
            async with create_bot(config) as bot:
                await bot.start(token)
    except discord.LoginFailure:
        raise CannotStart("Discord rejected the bot token in DISCORD_TOKEN.", cure) from None
    except StoreError as error:
        raise CannotStart(
            str(error), "Mend that, or name another file in DOORCARD_DATABASE."
        ) from None
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        raise CannotStart(
            f"Cannot reach Discord: {' '.join(str(error).split())[:200] or type(error).__name__}",
            "Check this machine's connection and Discord's status, then start again.",
        ) from None
    log.info("Stopped. Every table resumes at the next start.")


def stop_on_signals() -> None:
    """Have Ctrl-C and SIGTERM cancel the calling task, so that it unwinds in good order."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
