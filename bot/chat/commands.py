"""The `/stud` slash commands."""

import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, Literal, ParamSpec

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat import games
from bot.chat.features import forgetting, history, hosting, house_rules, preferences, scores
from bot.chat.features.help import HELP
from bot.chat.features.opening import Order, check_permissions, open_table
from bot.chat.inbound.errors import Problem, explain
from bot.chat.inbound.request import Request
from bot.chat.inbound.responder import Desk, best_effort
from bot.chat.screens.lobby import CLOCKS
from bot.chat.screens.message import Note, lines
from bot.store.rows import TableRow
from engine import commands as cmd
from engine.errors import NotHost
from engine.facts import Phase
from engine.rules import LONGEST_DELAY, MAX_HANDS, MAX_SEATS, MIN_SEATS, Settings
from engine.variants import STUD
from render.text.grammar import counted
from render.text.rulebook import title

DEFAULTS = Settings()
SOLO_OPPONENTS = 3
_GAMES = [Choice(name=name, value=key) for key, (name, _) in games.OFFERED.items()]
_LEVELS = [Choice(name=level, value=level) for level in games.LEVELS]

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
        game="What to play (seven-card stud unless you say)",
        hands=f"Hands in the match ({DEFAULTS.hands} unless you say)",
        seats="Most players at the table (as many as the game takes unless you say)",
        voice="A voice channel to link",
        clock="Time for each turn (60 s unless you say; 24 h for a slow game)",
        thread="Play in a new thread",
        level=f"How well any computer seats play ({DEFAULTS.level} unless you say)",
        delay="Minutes until you mean to start, when those seated are reminded",
    )
    @app_commands.choices(game=_GAMES, level=_LEVELS)
    @app_commands.choices(clock=[Choice(name=name, value=time) for time, name in CLOCKS.items()])
    @answered
    async def open(
        self,
        ask: Interaction,
        game: str = STUD.key,
        hands: Range[int, 1, MAX_HANDS] = DEFAULTS.hands,
        seats: Range[int, MIN_SEATS, MAX_SEATS] | None = None,
        voice: discord.VoiceChannel | None = None,
        clock: int | None = None,
        thread: bool | None = None,
        level: str = DEFAULTS.level,
        delay: Range[int, 0, LONGEST_DELAY // 60] = 0,
    ) -> Note:
        if ask.guild_id is None:
            raise Problem("Friends need a server channel. Here you can play `/stud solo`.")
        settings = Settings(
            *games.lineup(game),
            hands=hands,
            seats=seats or MAX_SEATS,
            clock=clock or DEFAULTS.clock,
            level=level,
        )
        _check_room(settings, seats or 0, f"`seats` to {settings.capacity}")
        order = Order(
            settings, voice_id=voice.id if voice else None, thread=thread, delay=60 * delay
        )
        request = await Request.about(self.desk, ask, await open_table(self.desk, ask, order))

        offer = [] if voice else hosting.voice_offer(request, None)
        text = lines(
            f"Your table is open{_where(ask, request.row)}. Tap **Deal** when everyone has joined.",
            "Pick its games under **House rules**." if settings.mix else "",
            "Link the voice channel you are in?" if offer else "",
        )
        return Note(text, rows=[offer + await house_rules.last_rules_offer(request)])

    @app_commands.command(description="Play the computer, right now")
    @app_commands.describe(
        game="What to play (as last time, or seven-card stud)",
        opponents=f"Computer players (as last time, or {SOLO_OPPONENTS})",
        hands=f"Hands in the match (as last time, or {DEFAULTS.hands})",
        level=f"How well the computer plays (as last time, or {DEFAULTS.level})",
    )
    @app_commands.choices(game=_GAMES, level=_LEVELS)
    @answered
    async def solo(
        self,
        ask: Interaction,
        game: str | None = None,
        opponents: Range[int, 1, MAX_SEATS - 1] | None = None,
        hands: Range[int, 1, MAX_HANDS] | None = None,
        level: str | None = None,
    ) -> Note:
        person = await self.desk.people.enrol(ask.user.id)
        game = game or person.solo_game or STUD.key
        level = level or person.solo_level or DEFAULTS.level
        hands = hands or person.solo_hands or DEFAULTS.hands
        settings = Settings(*games.lineup(game), hands=hands, clock=None, solo=True, level=level)
        most = settings.capacity - 1
        opponents = opponents or min(person.solo_opponents or SOLO_OPPONENTS, most)
        _check_room(settings, opponents + 1, f"`opponents` to {most}")
        row = await open_table(self.desk, ask, Order(settings, computers=opponents))
        await self.desk.people.note_solo(ask.user.id, game, level, opponents, hands)

        match = f"{counted(hands, 'hand')} against {counted(opponents, f'{level} computer player')}"
        promise = "" if row.in_dm else f" {self.desk.panels.promise}"
        return Note(f"{title(settings)}: dealing {match}{_where(ask, row)}.{promise}")

    @app_commands.command(description="Bring the board back to the bottom of the channel")
    @answered
    async def table(self, ask: Interaction) -> Note:
        request = await self._here(ask)
        check_permissions(ask)
        await self.desk.tables.redraw(request.row.id, at_the_bottom=True)
        return Note("The table is coming down to the bottom of the channel.")

    @app_commands.command(description="Look back at a hand, or download the match")
    @app_commands.describe(hand="Which hand (the last one unless you say)")
    @answered
    async def history(self, ask: Interaction, hand: Range[int, 1, MAX_HANDS] | None = None) -> Note:
        row = await self.desk.archive.latest_in(ask.channel_id or 0)
        if row is None:
            raise Problem("No hand has been finished here. Use this where the table is, after one.")
        return await history.show(await Request.about(self.desk, ask, row), hand)

    @app_commands.command(description="Link a voice channel to this table (host only)")
    @app_commands.describe(channel="Leave this out to pick from a menu, or to unlink")
    @answered
    async def voice(self, ask: Interaction, channel: discord.VoiceChannel | None = None) -> Note:
        if ask.guild_id is None:
            raise Problem("Only a table in a server can link a voice channel.")
        request = await self._here(ask)
        return await (
            hosting.link_voice(request, channel.id) if channel else hosting.panel(request)
        )

    @app_commands.command(description="Give up your seat at this table")
    @answered
    async def leave(self, ask: Interaction) -> Note:
        request = await self._here(ask)
        await request.submit(cmd.Leave(request.player))
        in_a_hand = (await request.scene()).view.phase is Phase.HAND
        return Note("You have left the table." + " Any hand you hold checks or folds." * in_a_hand)

    @app_commands.command(description="End this table, refunding any hand (host or moderator)")
    @answered
    async def close(self, ask: Interaction) -> Note:
        request = await self._here(ask)
        try:
            await request.submit(cmd.Close(None if request.by_a_moderator else request.player))
        except NotHost:
            raise Problem(
                "Only the host or a moderator can close a table. `/stud leave` gives up your seat."
            ) from None
        return Note("You closed the table.")

    @app_commands.command(description="Where your cards go, words only, and more")
    @answered
    async def settings(self, ask: Interaction) -> Note:
        return await preferences.panel(self.desk, ask)

    @app_commands.command(description="Someone's results in this server")
    @app_commands.describe(person="Whose (yours unless you say)")
    @answered
    async def stats(self, ask: Interaction, person: discord.User | None = None) -> Note:
        if ask.guild_id is None and person not in (None, ask.user):
            raise Problem("Here you can see only your own results. Ask in a server for others'.")
        return await scores.stats(self.desk, ask.guild_id, person or ask.user)

    @app_commands.command(description="Who has won the most matches in this server")
    @app_commands.describe(period="This month unless you say")
    @answered
    async def leaderboard(
        self, ask: Interaction, period: Literal["this month", "all time"] = "this month"
    ) -> Note:
        return await scores.leaderboard(self.desk, ask, period == "all time")

    @app_commands.command(description="Give up your seats and delete your data")
    @answered
    async def forget(self, ask: Interaction) -> Note:
        return await forgetting.ask(self.desk, ask)

    @app_commands.command(description="How to play, and which hand beats which")
    @answered
    async def help(self, ask: Interaction) -> Note:
        return Note(HELP)

    async def _here(self, ask: Interaction) -> Request:
        row = await self.desk.tables.live_in(ask.channel_id or 0)
        if row is None:
            raise Problem(
                "There is no table here. Use this in the table's own channel or thread,"
                " or start one with `/stud open` or `/stud solo`."
            )
        return await Request.about(self.desk, ask, row)


class CommandTree(app_commands.CommandTree):
    async def on_error(self, ask: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command that failed before it reached the desk."""
        if isinstance(error, app_commands.TransformerError):
            text = "I cannot see that channel. Pick another, or ask an admin to let me view it."
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            text = "That command has changed. Close and reopen Discord, then try again."
        else:
            text = explain(error)
        if not ask.response.is_done():
            with best_effort():
                await ask.response.send_message(text, ephemeral=True)


def _check_room(settings: Settings, players: int, cure: str) -> None:
    if players > settings.capacity:
        raise Problem(f"{title(settings)} seats {settings.capacity} at most. Set {cure} or fewer.")


def _where(ask: Interaction, row: TableRow) -> str:
    return "" if row.channel_id == ask.channel_id else f" in <#{row.channel_id}>"
