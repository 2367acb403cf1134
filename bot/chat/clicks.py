"""What each button and menu does."""

from typing import Any, assert_never, cast

import discord
from msgspec.structs import replace

from ai.policy import CLASSIC
from bot.chat import buttons, hosting, messages, voice
from bot.chat.buttons import Action, Press
from bot.chat.desk import Desk
from bot.chat.errors import Problem
from bot.chat.notes import Note
from bot.chat.opening import Order, open_table
from bot.store.records import TableRow
from bot.tables import NoSuchTable
from engine import commands as cmd
from engine import errors
from engine.facts import Move, Phase
from engine.rules import PlayerId

_ANSWERED_APART = (Action.MY_CARDS, Action.OPTIONS)  # The rest change the message they are on.


async def handle(desk: Desk, interaction: discord.Interaction) -> None:
    """Answer any click at all, even one on a button that is no longer there."""
    press = buttons.parse(cast(dict[str, Any], interaction.data).get("custom_id", ""))

    async def work() -> Note | None:
        if press is None:
            raise Problem("I do not know that button. `/stud table` brings back the live board.")
        row = await desk.tables.row(press.table_id)
        if row.guild_id != interaction.guild_id:
            raise NoSuchTable
        desk.delivery.hurry(row.lane)
        return await _pressed(desk, interaction, row, press)

    await desk.serve(interaction, work, in_place=not press or press.what not in _ANSWERED_APART)


async def _pressed(
    desk: Desk, interaction: discord.Interaction, row: TableRow, press: Press
) -> Note | None:
    tables, player = desk.tables, await desk.player(interaction)
    match press.what:
        case Move() as move:
            await _move(desk, row, cmd.Act(player, press.turn, move))
        case Action.MY_CARDS:
            return await _my_cards(desk, row, player)
        case Action.JOIN:
            player = (await desk.people.enrol(interaction.user.id)).player
            await tables.submit(row.id, cmd.Join(player), {player: interaction.user.display_name})
        case Action.LEAVE:
            await tables.submit(row.id, cmd.Leave(player))
        case Action.DEAL:
            await tables.submit(row.id, cmd.Start(player, tables.shuffled()))
        case Action.ADD_COMPUTER:
            await tables.submit(row.id, cmd.AddComputer(player, CLASSIC))
        case Action.REMOVE_COMPUTER:
            await tables.submit(row.id, cmd.RemoveComputer(player))
        case Action.REMATCH:
            await _rematch(desk, interaction, row, player)
        case Action.OPTIONS:
            return await hosting.panel(desk, interaction, row.id)
        case Action.RESERVE:
            await hosting.reserve(desk, interaction, row.id)
            return await hosting.panel(desk, interaction, row.id)
        case Action.INVITE_ONLY | Action.OPEN_TO_ALL:
            await tables.submit(row.id, cmd.SetInviteOnly(player, press.what is Action.INVITE_ONLY))
            return await hosting.panel(desk, interaction, row.id)
        case Action.VOICE:
            voice_id = next(iter(hosting.chosen(interaction)), None)
            await hosting.link_voice(desk, interaction, row.id, voice_id)
            return await hosting.panel(desk, interaction, row.id)
        case Action.MY_VOICE:
            channel = voice.channel_of(interaction.user)
            if channel is None:
                raise Problem("You are no longer in a voice channel. Pick one with `/stud voice`.")
            await hosting.link_voice(desk, interaction, row.id, channel.id)
            return await hosting.panel(desk, interaction, row.id)
        case _:
            assert_never(press.what)
    return None


async def _move(desk: Desk, row: TableRow, act: cmd.Act) -> None:
    try:
        await desk.tables.submit(row.id, act)
    except errors.OutOfTurn as refusal:
        name = messages.spoken_names(await desk.tables.scene(row.id))[refusal.waiting_for]
        raise Problem(
            f"It is not your turn: those buttons are for {name}. Nothing changed."
        ) from None


async def _my_cards(desk: Desk, row: TableRow, player: PlayerId) -> Note:
    if own := await desk.tables.seat_view(row, player):
        return await messages.own_cards(own)
    if (await desk.tables.view(row)).seat_of(player):
        raise Problem("You are out of this match, so you hold no cards. You can still watch.")
    raise errors.NotSeated


async def _rematch(
    desk: Desk, interaction: discord.Interaction, row: TableRow, player: PlayerId
) -> None:
    scene = await desk.tables.scene(row.id)
    view, settings = scene.view, scene.view.settings
    if view.phase is not Phase.OVER or not view.seat_of(player):
        raise Problem("A rematch is for those who played. Start your own with `/stud open`.")
    # Nobody is seated unasked, but at a closed table last time's players are still welcome.
    played = [seat.player for seat in view.seats if settings.invite_only and not seat.level]
    invited = tuple(p for p in dict.fromkeys((*settings.invited, *played)) if p != player)
    order = Order(
        replace(settings, invited=invited),
        computers=sum(seat.level is not None for seat in view.seats),
        voice_id=row.voice_id,
        thread=False,  # Or everyone who tapped it would get a table of their own.
        guests={guest: scene.people[guest] for guest in invited if guest in scene.people},
    )
    await open_table(desk, interaction, order)
