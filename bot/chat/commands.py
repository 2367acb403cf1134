"""The `/stud` slash commands."""

import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat import hosting
from bot.chat.desk import Desk
from bot.chat.errors import Problem, explain
from bot.chat.help import HELP
from bot.chat.messages import CLOCKS
from bot.chat.notes import Note
from bot.chat.opening import Order, open_table
from bot.store.records import TableRow
from engine import commands as cmd
from engine.errors import NotHost
from engine.facts import Phase
from engine.rules import MAX_HANDS, MAX_SEATS, MIN_SEATS, Settings
from render.words import counted

DEFAULTS = Settings()
SOLO_OPPONENTS = 3
_MODERATOR = discord.Permissions(manage_messages=True, manage_channels=True, manage_guild=True)

P = ParamSpec("P")


def answered(
    command: Callable[Concatenate["Stud", Interaction, P], Awaitable[Note]],
) -> Callable[Concatenate["Stud", Interaction, P], Coroutine[Any, Any, None]]:
    """Run a command through the desk, which answers privately with the note it returns."""

    @functools.wraps(command)
    async def served(stud: "Stud", ask: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        await stud.desk.serve(ask, lambda: command(stud, ask, *args, **options))

    return served


class Stud(app_commands.Group):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            name="stud",
            description="Seven-card stud on play chips",
            # Not as a user's own app: there the bot could not post boards or keep time.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self.desk = desk

    @app_commands.command(description="Open a table for friends")
    @app_commands.describe(
        hands=f"Hands in the match ({DEFAULTS.hands} unless you say)",
        seats=f"Most players at the table ({DEFAULTS.seats} unless you say)",
        voice="A voice channel to link",
        clock="Time for each turn (60 s unless you say; 24 h for a slow game)",
        thread="Play in a new thread",
    )
    @app_commands.choices(clock=[Choice(name=name, value=time) for time, name in CLOCKS.items()])
    @answered
    async def open(
        self,
        ask: Interaction,
        hands: Range[int, 1, MAX_HANDS] = DEFAULTS.hands,
        seats: Range[int, MIN_SEATS, MAX_SEATS] = DEFAULTS.seats,
        voice: discord.VoiceChannel | None = None,
        clock: int | None = None,
        thread: bool | None = None,
    ) -> Note:
        if ask.guild_id is None:
            raise Problem("Friends need a server channel. Here you can play `/stud solo`.")
        settings = Settings(hands=hands, seats=seats, clock=clock or DEFAULTS.clock)
        order = Order(settings, voice_id=voice.id if voice else None, thread=thread)
        row = await open_table(self.desk, ask, order)
        text = f"Your table is open{_where(ask, row)}. Tap **Deal** when everyone has joined."
        offer = [] if voice else hosting.offer(ask, row)
        return Note(text + "\nLink the voice channel you are in?" * len(offer), rows=[offer])

    @app_commands.command(description="Play the computer, right now")
    @app_commands.describe(
        opponents=f"Computer players (as last time, or {SOLO_OPPONENTS})",
        hands=f"Hands in the match (as last time, or {DEFAULTS.hands})",
    )
    @answered
    async def solo(
        self,
        ask: Interaction,
        opponents: Range[int, 1, MAX_SEATS - 1] | None = None,
        hands: Range[int, 1, MAX_HANDS] | None = None,
    ) -> Note:
        person = await self.desk.people.enrol(ask.user.id)
        opponents = opponents or person.solo_opponents or SOLO_OPPONENTS
        hands = hands or person.solo_hands or DEFAULTS.hands
        settings = Settings(hands=hands, seats=opponents + 1, clock=None, solo=True)
        row = await open_table(self.desk, ask, Order(settings, computers=opponents))
        await self.desk.people.note_solo(ask.user.id, opponents, hands)
        match = f"{counted(hands, 'hand')} against {counted(opponents, 'computer player')}"
        promise = "" if row.in_dm else f" {self.desk.promise}"
        return Note(f"Dealing {match}{_where(ask, row)}.{promise}")

    @app_commands.command(description="Bring the board back to the bottom of the channel")
    @answered
    async def table(self, ask: Interaction) -> Note:
        row = await self.desk.table_here(ask)
        await self.desk.tables.redraw(row.id, at_the_bottom=True)
        return Note("The table is coming down to the bottom of the channel.")

    @app_commands.command(description="Link a voice channel to this table (host only)")
    @app_commands.describe(channel="Leave this out to pick from a menu, or to unlink")
    @answered
    async def voice(self, ask: Interaction, channel: discord.VoiceChannel | None = None) -> Note:
        if ask.guild_id is None:
            raise Problem("Only a table in a server can link a voice channel.")
        row = await self.desk.table_here(ask)
        if channel:
            await hosting.link_voice(self.desk, ask, row.id, channel.id)
        return await hosting.panel(self.desk, ask, row.id)

    @app_commands.command(description="Give up your seat at this table")
    @answered
    async def leave(self, ask: Interaction) -> Note:
        tables, row = self.desk.tables, await self.desk.table_here(ask)
        await tables.submit(row.id, cmd.Leave(await self.desk.player(ask)))
        in_a_hand = (await tables.view(await tables.row(row.id))).phase is Phase.HAND
        return Note("You have left the table." + " Any hand you hold checks or folds." * in_a_hand)

    @app_commands.command(description="End this table, refunding any hand (host or moderator)")
    @answered
    async def close(self, ask: Interaction) -> Note:
        row = await self.desk.table_here(ask)
        by = None if (ask.permissions & _MODERATOR).value else await self.desk.player(ask)
        try:
            await self.desk.tables.submit(row.id, cmd.Close(by))
        except NotHost:
            raise Problem(
                "Only the host or a moderator can close a table. `/stud leave` gives up your seat."
            ) from None
        return Note("You closed the table.")

    @app_commands.command(description="How to play, and which hand beats which")
    @answered
    async def help(self, ask: Interaction) -> Note:
        return Note(HELP)


class CommandTree(app_commands.CommandTree):
    async def on_error(self, ask: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command that failed before it reached the desk."""
        if isinstance(error, app_commands.TransformerError):
            text = "I cannot see that channel. Pick another, or ask an admin to let me view it."
        else:
            text = explain(error)
        if not ask.response.is_done():
            await ask.response.send_message(text, ephemeral=True)


def _where(ask: Interaction, row: TableRow) -> str:
    return "" if row.channel_id == ask.channel_id else f" in <#{row.channel_id}>"
