"""`/stud help`."""

from discord import Interaction

from bot.chat.inbound.feature import Feature
from bot.chat.inbound.request import picked_in
from bot.chat.screens import help as screen
from bot.chat.screens.message import Message

feature = Feature()


@feature.command("help", "How to play, and which hand beats which")
async def show_help(ask: Interaction) -> Message:
    return screen.page()


@feature.on(screen.PAGE)
async def turn_to(click: Interaction) -> Message:
    return screen.page(*picked_in(click)[:1])
