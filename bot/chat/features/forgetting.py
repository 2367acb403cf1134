"""`/stud forget`."""

from contextlib import suppress

from discord import Interaction

from bot.chat.inbound.feature import Feature
from bot.chat.inbound.limits import Limits
from bot.chat.outbound.panels import Panels
from bot.chat.screens import forgetting as screen
from bot.chat.screens.message import Message
from bot.store.people import People
from bot.store.rows import Status
from bot.tables import Tables
from engine import commands as cmd
from engine.errors import Refusal
from engine.tournament import commands as tournament_cmd

feature = Feature()


@feature.command("forget", "Give up your seats and delete your data")
async def ask(interaction: Interaction, people: People) -> Message:
    return screen.question() if await people.find(interaction.user.id) else screen.NOTHING_HELD


@feature.on(screen.FORGET)
async def confirm(
    interaction: Interaction,
    people: People,
    tables: Tables,
    limits: Limits,
    panels: Panels,
) -> Message:
    person = await people.find(interaction.user.id)
    if person is None:
        return screen.NOTHING_HELD
    tournaments = await tables.tournaments.live_with(person.player)
    for row in tournaments:
        with suppress(Refusal):
            await tables.tournaments.submit(row.id, tournament_cmd.Leave(person.player))
        if row.status == Status.PLAYING:
            limits.bar(row.id, person.user_id)
    rows = await tables.live_with(person.player)
    for row in rows:
        with suppress(Refusal):
            await tables.submit(row.id, cmd.Leave(person.player))
        with suppress(Refusal):
            view = await tables.view(await tables.row(row.id))
            if view.seat_of(person.player) or person.player in view.settings.removed:
                limits.bar(row.id, person.user_id)
            elif person.player in view.held:
                others = tuple(p for p in view.settings.invited if p != person.player)
                await tables.submit(row.id, cmd.Reserve(view.host, others))
    await people.forget(person.player)
    panels.close(person.user_id)
    for row in rows:
        with suppress(Refusal):
            await tables.redraw(row.id)  # Takes their name off the live board.
    for row in tournaments:
        with suppress(Refusal):
            await tables.tournaments.redraw(row.id)
    return screen.DONE


@feature.on(screen.REMEMBER)
async def cancel(interaction: Interaction) -> Message:
    return screen.CANCELLED
