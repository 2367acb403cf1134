"""Results with their best hand in words, and other calls whose shape has changed."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from bot.jobs.delivery import Delivery
from bot.store import tallies
from bot.store.rows import TableRow
from engine.rules import PlayerId
from engine.totals import MadeHand, Totals
from render.text.hand_names import best_hand_name


@dataclass(frozen=True, slots=True)
class Tally:
    player: PlayerId
    rivals: str
    matches: int = 0
    wins: int = 0
    hands: int = 0
    showdowns_won: int = 0
    best_hand: str | None = None
    best_merit: int | None = None


def _as_a_record(totals: Totals) -> Any:
    best_hand = best_hand_name(totals.best_hand) if totals.best_hand else None
    return resolve_name("render._moved.adaptors:Record")(*totals[:4], best_hand)


async def record(self: tallies.Tallies, guild_id: int, player: PlayerId, *rivals: str) -> Any:
    return _as_a_record(await self.totals(guild_id, player, *rivals))


async def shown_up_to(self: Delivery, row: TableRow) -> int:
    waiting = await self._outbox.next_board(row.id)
    return max(1, waiting - 1) if waiting else row.seq


async def leaders(
    self: tallies.Tallies, guild_id: int, since: str, most: int, also: PlayerId
) -> list[Any]:
    standing = resolve_name("render._moved.adaptors:Standing")
    found = await self.standings(guild_id, since, most, also)
    return [standing(line.position, line.name, _as_a_record(line.totals)) for line in found]


def _best_hand(tally: Tally) -> str | None:
    return None if tally.best_merit is None else best_hand_name(MadeHand.of_merit(tally.best_merit))


best_hand = property(_best_hand)
