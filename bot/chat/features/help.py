"""`/stud help`."""

from discord import Interaction

from bot.chat.inbound.feature import Feature
from bot.chat.screens.help import HELP
from bot.chat.screens.message import Message

feature = Feature()


@feature.command("help", "How to play, and which hand beats which")
async def show_help(ask: Interaction) -> Message:
    return Message(HELP)
