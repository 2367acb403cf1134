"""`/stud forget`."""

from contextlib import suppress

import discord

from bot.chat.buttons import NO_TABLE, Action, Press, button
from bot.chat.inbound.responder import Desk
from bot.chat.screens.message import Note, lines
from engine import commands as cmd
from engine.errors import Refusal

_OUT_OF_REACH = (
    "I cannot reach messages and thread names that are already posted,"
    " or any backups kept by whoever runs this bot."
)
_NOTHING = Note(f"I hold nothing about you. {_OUT_OF_REACH}")


async def ask(desk: Desk, interaction: discord.Interaction) -> Note:
    if await desk.people.find(interaction.user.id) is None:
        return _NOTHING
    text = lines(
        "**Delete all that I hold about you?** This cannot be undone.",
        "You give up every seat. Your name, settings, results and tables in DMs are deleted,"
        " in every server. Other people's histories keep your hands, under an anonymous seat.",
        _OUT_OF_REACH,
    )
    forget = button(Press(NO_TABLE, Action.FORGET), "Forget me", discord.ButtonStyle.danger)
    return Note(text, rows=[[forget, button(Press(NO_TABLE, Action.REMEMBER), "Cancel")]])


async def confirm(desk: Desk, interaction: discord.Interaction) -> Note:
    person = await desk.people.find(interaction.user.id)
    if person is None:
        return _NOTHING
    rows = await desk.tables.live_with(person.player)
    for row in rows:
        with suppress(Refusal):
            await desk.tables.submit(row.id, cmd.Leave(person.player))
        with suppress(Refusal):
            view = await desk.tables.view(await desk.tables.row(row.id))
            if view.seat_of(person.player) or person.player in view.settings.removed:
                desk.limits.bar(row.id, person.user_id)
            elif person.player in view.held:
                others = tuple(p for p in view.settings.invited if p != person.player)
                await desk.tables.submit(row.id, cmd.Reserve(view.host, others))
    await desk.people.forget(person.player)
    for row in rows:
        with suppress(Refusal):
            await desk.tables.redraw(row.id)  # Takes their name off the live board.
    return Note(f"Your seats are given up and your data is deleted. {_OUT_OF_REACH}")


async def cancel(desk: Desk, interaction: discord.Interaction) -> Note:
    return Note("Nothing was deleted.")
