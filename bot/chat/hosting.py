"""The host's private panel: reserved seats, invite-only and the voice channel."""

from typing import Any, cast

import discord

from bot.chat import buttons, voice
from bot.chat.desk import Desk
from bot.chat.errors import Problem
from bot.chat.notes import Item, Note, lines
from bot.store.records import TableRow
from bot.tables import Scene
from engine import commands as cmd
from engine import errors
from engine.facts import Phase


async def panel(desk: Desk, interaction: discord.Interaction, table_id: str) -> Note:
    scene = await _as_host(desk, interaction, table_id)
    row, settings = scene.row, scene.view.settings
    rows = [[buttons.voice_menu(table_id, row.voice_id)], offer(interaction, row)]
    state = (
        f"Voice is linked to <#{row.voice_id}>." if row.voice_id else "No voice channel is linked."
    )
    if scene.view.phase is not Phase.LOBBY:
        return Note(state, rows=rows)
    guests = [await desk.people.get(player) for player in settings.invited]
    who = "Only those with a reserved seat" if settings.invite_only else "Anyone here"
    guest_list = buttons.guest_list(scene, [guest.user_id for guest in guests if guest])
    return Note(lines("**Host options**", f"{who} can join. {state}"), rows=[*guest_list, *rows])


def offer(interaction: discord.Interaction, row: TableRow) -> list[Item]:
    """Offer the voice channel that the host is in, unless it is linked already."""
    channel = voice.channel_of(interaction.user)
    if channel is None or channel.id == row.voice_id:
        return []
    return [buttons.voice_offer(row.id, channel.name)]


async def link_voice(
    desk: Desk, interaction: discord.Interaction, table_id: str, voice_id: int | None
) -> None:
    await _as_host(desk, interaction, table_id)
    await desk.tables.link_voice(table_id, voice_id)


async def reserve(desk: Desk, interaction: discord.Interaction, table_id: str) -> None:
    resolved = cast(dict[str, Any], interaction.data).get("resolved", {})
    names = {}
    for user_id in chosen(interaction):
        user = resolved["users"][str(user_id)]
        if user.get("bot"):
            raise Problem("Bots cannot take a seat. Use **Add computer** in the lobby instead.")
        nick = resolved.get("members", {}).get(str(user_id), {}).get("nick")
        guest = await desk.people.enrol(user_id)
        names[guest.player] = nick or user.get("global_name") or user["username"]
    await desk.tables.submit(
        table_id, cmd.Reserve(await desk.player(interaction), tuple(names)), names
    )


def chosen(interaction: discord.Interaction) -> list[int]:
    """Return the ids picked in a menu."""
    return [int(value) for value in cast(dict[str, Any], interaction.data).get("values", ())]


async def _as_host(desk: Desk, interaction: discord.Interaction, table_id: str) -> Scene:
    scene = await desk.tables.scene(table_id)
    if scene.view.phase is Phase.OVER:
        raise errors.TableOver
    if scene.view.host != await desk.player(interaction):
        raise errors.NotHost
    return scene
