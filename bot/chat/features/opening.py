"""Opening a table: where it goes, and whether the bot may deal there."""

from collections.abc import Mapping
from typing import NamedTuple

import discord

from bot.chat.api.patches import NETWORK_ERRORS
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.responder import Desk
from bot.chat.screens.message import link
from bot.store.rows import TableRow
from engine import commands as cmd
from engine.rules import PlayerId, Settings
from render.text.grammar import listed
from render.text.names import clean

# discord.py's name for each permission, and the one in Discord's own settings.
_ALWAYS = {"view_channel": "View Channel", "attach_files": "Attach Files"}
_IN_A_CHANNEL = {**_ALWAYS, "send_messages": "Send Messages"}
_IN_A_THREAD = {**_ALWAYS, "send_messages_in_threads": "Send Messages in Threads"}
_FOR_A_NEW_THREAD = {**_IN_A_THREAD, "create_public_threads": "Create Public Threads"}


class Order(NamedTuple):
    """The table that somebody asked for."""

    settings: Settings
    computers: int = 0
    voice_id: int | None = None
    thread: bool | None = None  # None: only if the channel has a table already.
    guests: Mapping[PlayerId, str] = {}
    delay: float = 0


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(_IN_A_CHANNEL | _FOR_A_NEW_THREAD, True))
    return discord.utils.oauth_url(application_id, permissions=wanted)


async def open_table(desk: Desk, interaction: discord.Interaction, order: Order) -> TableRow:
    """Open a table with this user as its host. A solo table deals at once."""
    person = await desk.people.enrol(interaction.user.id)
    host, needs = person.player, person.preferences.needs
    commands: list[cmd.Command] = [cmd.Open(host, order.settings, order.delay, needs)]
    commands += [cmd.AddComputer(host)] * order.computers
    if order.settings.solo:
        commands.append(cmd.Start(host, desk.tables.shuffled()))
    names = {**order.guests, host: interaction.user.display_name}
    guild_id = interaction.guild_id
    async with desk.limits.one_more_seat(person):
        await desk.limits.check_the_server(guild_id)
        channel_id = await _find_room(desk, interaction, order.thread)
        row = await desk.tables.open(guild_id, channel_id, order.voice_id, commands, names)
    desk.delivery.hurry(row.lane)
    return row


def check_permissions(interaction: discord.Interaction) -> None:
    """Refuse, naming what is missing, unless the bot can post boards where this was asked."""
    channel, guild = interaction.channel, interaction.guild
    if interaction.guild_id is None:
        return
    if not isinstance(channel, discord.Thread):
        _require(interaction, _IN_A_CHANNEL)
        return
    _require(interaction, _IN_A_THREAD)
    if channel.locked:
        raise Problem("This thread is locked, so I cannot deal. Ask a moderator to unlock it.")
    # Discord tells a bot only of the private threads that it may enter.
    if channel.is_private() and guild and not guild.get_thread(channel.id):
        raise Problem("I am not in this private thread. Mention me here to add me, and try again.")


def may_post(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Tell whether the bot can post boards in a channel, going by what the gateway has said."""
    needed = _IN_A_CHANNEL
    if isinstance(channel, discord.Thread):
        if channel.locked or channel.parent is None:
            return False
        needed = _IN_A_THREAD
    allowed = channel.permissions_for(channel.guild.me)
    return all(getattr(allowed, flag) for flag in needed)


async def _find_room(desk: Desk, interaction: discord.Interaction, thread: bool | None) -> int:
    channel = interaction.channel
    assert interaction.channel_id is not None
    in_thread = isinstance(channel, discord.Thread)
    taken = await desk.tables.live_in(interaction.channel_id)
    if not taken and (in_thread or not thread):
        check_permissions(interaction)
        return interaction.channel_id

    if isinstance(channel, discord.TextChannel):
        if thread or (thread is None and not _missing(interaction, _FOR_A_NEW_THREAD)):
            _require(interaction, _FOR_A_NEW_THREAD)
            return await _new_thread(channel, interaction.user.display_name)
    elif not taken:
        raise Problem("This channel cannot have threads. Try again without `thread`.")
    assert taken is not None
    raise Problem(
        f"There is already a table here: {link(taken)}\n"
        "`/stud table` brings it to the bottom, and its host can end it with `/stud close`."
    )


async def _new_thread(channel: discord.TextChannel, host_name: str) -> int:
    try:
        thread = await channel.create_thread(
            name=f"Stud with {clean(host_name)}",
            type=discord.ChannelType.news_thread
            if channel.is_news()
            else discord.ChannelType.public_thread,
            auto_archive_duration=4320,  # Longer than a table waits for anyone.
        )
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise Problem("Discord would not open a thread here. Try another channel.") from None
    return thread.id


def _missing(interaction: discord.Interaction, needed: Mapping[str, str]) -> list[str]:
    return [name for flag, name in needed.items() if not getattr(interaction.app_permissions, flag)]


def _require(interaction: discord.Interaction, needed: Mapping[str, str]) -> None:
    if missing := _missing(interaction, needed):
        raise Problem(
            f"I cannot deal here without {listed(f'**{name}**' for name in missing)}."
            " Ask a server admin to allow that for me in this channel, or use another."
        )
