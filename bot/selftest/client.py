"""The real bot, less whatever would get in the way of one that is running on the same token."""

import logging
from random import SystemRandom

import discord

from bot.app import Doorcard
from bot.chat.api import patches
from bot.config import Config
from bot.selftest.recorder import Recorder


class Faults(logging.Handler):
    """Keeps the exception that the bot last logged, since delivery raises none of them."""

    latest: BaseException | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            self.latest = record.exc_info[1]


class QuietBot(Doorcard):
    def __init__(self, config: Config) -> None:
        super().__init__(config, SystemRandom(), cards_in_channel=False)
        assert self.http.http_trace is not None
        self.recorder = Recorder(self.http.http_trace)
        self.faults = Faults()
        logging.getLogger("bot").addHandler(self.faults)
        self.thread_notices: dict[int, discord.Message] = {}  # By the id of the thread.
        patches.ignore_commands(self.tree)

    async def setup_hook(self) -> None:
        """Leave the registered commands as they are."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Leave every click to the real bot. The check of the button waits for its own."""

    async def on_message(self, message: discord.Message) -> None:
        """Note what Discord posts in our name. Others' chat would turn edits into new boards."""
        if message.type is discord.MessageType.thread_created and message.reference:
            self.thread_notices[message.reference.channel_id] = message

    async def stop_playing(self) -> None:
        """Have the table post nothing more, while requests can still be made."""
        await self._parts.delivery.stop()
        await self._parts.timers.alarm.stop()
