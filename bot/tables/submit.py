"""Loads a table, decides a command and commits the outcome."""

import logging
import math
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from cachetools import LRUCache

from bot.clock import Now
from bot.store.log import Conflict, Log
from bot.store.rows import Kind, Post, Status, TableRow
from bot.store.sqlite import Corrupt, StoreError
from bot.tables import due, posts, scoring
from engine.cards import DECK, Cards
from engine.commands import Command, Start
from engine.errors import Refusal, TableOver
from engine.evolve import evolve, replay
from engine.facts import Phase
from engine.rules import PlayerId
from engine.state import Table
from engine.table import decide
from engine.views import PublicView, SeatView, public_view, seat_view
from render.text.names import Names, seat_names

log = logging.getLogger(__name__)

_STATUS = {Phase.LOBBY: Status.LOBBY, Phase.OVER: Status.OVER}


class NoSuchTable(Refusal):
    pass


class Frozen(Refusal):
    """The table's log is damaged, and it has been taken out of play."""


class ChannelTaken(Refusal):
    """The channel has a live table already."""


@dataclass(frozen=True, slots=True)
class Scene:
    """A table at one moment, as anyone may see it."""

    row: TableRow
    view: PublicView
    people: Mapping[PlayerId, str]  # Names, just as their owners typed them.
    seq: int
    filtered: bool = False  # Discord has blocked a post, so show no user's text or picture.
    usernames: Mapping[PlayerId, str] = field(default_factory=dict)

    @property
    def names(self) -> Names:
        return seat_names(self.view, self.people, self.usernames)

    def without_names(self) -> "Scene":
        """Return it for a second try at a post that one of Discord's filters has blocked."""
        return replace(self, people={}, usernames={}, filtered=True)


@dataclass(frozen=True, slots=True)
class Deal:
    """The host's request to start the match. The deck for it is shuffled here."""

    by: PlayerId


class Tables:
    def __init__(self, store: Log, now: Now, pace: float, rng: Random) -> None:
        self.on_commit: list[Callable[[Sequence[Post]], None]] = []
        self.on_failure: list[Callable[[], None]] = []  # A command could not be saved.
        self._store = store
        self._now = now
        self._pace = pace
        self._rng = rng
        # A table as of one event never changes, so nothing here can go stale.
        self._states = LRUCache[tuple[str, int], Table](maxsize=2048)

    def shuffled(self) -> Cards:
        """Return a fresh deck. Nothing else draws on the generator that shuffles it."""
        deck = list(DECK)
        self._rng.shuffle(deck)
        return tuple(deck)

    async def open(
        self,
        guild_id: int | None,
        channel_id: int,
        voice_id: int | None,
        commands: Sequence[Command | Deal],
        names: Mapping[PlayerId, str],
        table_id: str | None = None,
    ) -> TableRow:
        """Make a table from its first commands, all in one commit. No id is ever used twice."""
        row = TableRow(table_id or secrets.token_hex(6), guild_id, channel_id, voice_id)
        try:
            return await self._commit(row, None, list(map(self._with_a_deck, commands)), names)
        except Conflict:
            raise ChannelTaken from None

    async def submit(
        self, table_id: str, command: Command | Deal, names: Mapping[PlayerId, str] | None = None
    ) -> None:
        """Carry out a command, or raise its Refusal. It is on disk when this returns."""
        command = self._with_a_deck(command)
        while True:
            row = await self.row(table_id)
            with suppress(Conflict):  # Another command got in first, so decide again after it.
                await self._commit(row, await self._state(row), [command], names or {})
                return

    async def redraw(self, table_id: str, *, at_the_bottom: bool = False) -> None:
        """Bring the lobby or board up to date with something that is not in the log."""
        kinds = (Kind.BOARD, Kind.WITHDRAW) if at_the_bottom else (Kind.REFRESH,)
        while True:
            row = await self.row(table_id)
            table = await self._state(row)
            if table.phase is Phase.OVER:
                raise TableOver
            if not posts.has_a_live_board(table):
                return  # A new board is on its way.
            queued = [Post(row.id, kind, row.seq, row.lane, self._now()) for kind in kinds]
            with suppress(Conflict):
                await self._store.append(row, (), queued, {}, self._now())
                self._announce(queued)
                return

    async def link_voice(self, table_id: str, voice_id: int | None) -> None:
        await self._store.link_voice(table_id, voice_id)
        await self.redraw(table_id)

    async def row(self, table_id: str) -> TableRow:
        row = await self._store.row(table_id)
        if row is None:
            raise NoSuchTable
        if row.status == Status.FROZEN:
            raise Frozen
        return row

    async def live_in(self, channel_id: int) -> TableRow | None:
        return await self._store.live_in(channel_id)

    async def live_in_server(self, guild_id: int) -> list[TableRow]:
        return await self._store.live_in_server(guild_id)

    async def live_with(self, player: PlayerId) -> list[TableRow]:
        """Return the live tables at which a player has sat or been invited."""
        return await self._store.live_with(player)

    async def linked_to(self, voice_id: int) -> list[TableRow]:
        return await self._store.linked_to(voice_id)

    async def view(self, row: TableRow, seq: int | None = None) -> PublicView:
        return public_view(await self._state(row, seq))

    async def scene(self, table_id: str, seq: int | None = None) -> Scene:
        row = await self.row(table_id)
        view = await self.view(row, seq)
        names, usernames = await self._store.names_and_usernames(table_id)
        return Scene(row, view, names, seq or row.seq, usernames=usernames)

    async def shown(self, table_id: str) -> Scene:
        """Return the table as far as its channel has been told, so as not to spoil a run-out."""
        return await self.scene(table_id, await self._store.shown_up_to(await self.row(table_id)))

    async def duty(self, row: TableRow) -> due.Duty | None:
        """Return what a table that has come due needs from the timer."""
        found = due.next_due(await self._state(row), row.due_at or 0, self._now())
        return found.duty if found else None

    async def seat_view(
        self, row: TableRow, player: PlayerId, seq: int | None = None
    ) -> SeatView | None:
        return seat_view(await self._state(row, seq), player)

    async def history(self, scene: Scene) -> list[tuple[int, ...]]:
        """Return every seat's chips less its buy-ins, after each hand."""
        return await self._store.nets_after_each_hand(scene.row.id)

    async def freeze(self, table_id: str, cause: Exception) -> None:
        said = "Table %s is frozen. The others carry on, and `doorcard thaw %s` tries it again."
        log.error(said, table_id, table_id, exc_info=cause)
        await self._store.freeze(table_id)

    async def thaw(self, row: TableRow) -> PublicView:
        """Put a frozen table back in play. Raise Frozen, from the cause, if it will not load."""
        # As of the bot's last commit, since the time until its next start is an outage.
        table, now = await self._load(row.id, row.seq), await self._store.last_commit()
        row = replace(
            row,
            status=_STATUS.get(table.phase, Status.PLAYING),
            due_at=due.due_at(None, None, table, now, self._pace),
            owed=math.inf,  # Nobody could move while it was frozen, so its clock starts afresh.
        )
        board = [Post(row.id, kind, row.seq, row.lane, now) for kind in (Kind.BOARD, Kind.WITHDRAW)]
        try:
            await self._store.thaw(row, board if posts.has_a_live_board(table) else [])
        except Conflict:
            raise ChannelTaken from None
        return public_view(table)

    def _with_a_deck(self, command: Command | Deal) -> Command:
        return Start(command.by, self.shuffled()) if isinstance(command, Deal) else command

    async def _state(self, row: TableRow, seq: int | None = None) -> Table:
        key = row.id, seq or row.seq
        if key not in self._states:
            try:
                self._states[key] = await self._load(*key)
            except Frozen as damage:
                await self.freeze(row.id, damage)
                raise
        return self._states[key]

    async def _load(self, table_id: str, seq: int) -> Table:
        try:
            return replay(await self._store.events(table_id, seq))
        except Exception as damage:
            if isinstance(damage, StoreError) and not isinstance(damage, Corrupt):
                raise
            raise Frozen from damage

    async def _commit(
        self,
        row: TableRow,
        table: Table | None,
        commands: Sequence[Command],
        names: Mapping[PlayerId, str],
    ) -> TableRow:
        now, steps = self._now(), list[posts.Step]()
        for command in commands:
            for event in decide(table, command, now):
                before, table = table, evolve(table, event)
                steps.append(posts.Step(row.seq + len(steps) + 1, event, before, table))
        if table is None or not steps:
            return row
        queued = posts.plan(row, steps, now, self._pace)
        status = _STATUS.get(table.phase, Status.PLAYING)
        shown_at = max((post.not_before for post in queued), default=now)
        due_at = due.due_at(steps[0].before, row.due_at, table, shown_at, self._pace)
        row = replace(row, status=status, seq=steps[-1].seq, due_at=due_at)
        events, results = [step.event for step in steps], list(scoring.tallies(steps))
        finishes = scoring.finishes(steps)
        try:
            await self._store.append(row, events, queued, names, now, results, finishes)
        except StoreError:
            for listener in self.on_failure:
                listener()
            raise
        self._states[row.id, row.seq] = table
        self._announce(queued)
        return row

    def _announce(self, queued: Sequence[Post]) -> None:
        for listener in self.on_commit:
            listener(queued)
