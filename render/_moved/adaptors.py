"""Released calls and classes whose shape has changed, in terms of what replaced them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from fontpkg.pil import truetype

from engine import totals
from engine.views import PublicHand, PublicSeat
from render.paint import fonts, shapes
from render.paint.canvas import Box, Canvas, Picture
from render.pictures import scores, seats
from render.text import alt_text, labels
from render.text.status import Status, status_off_turn, status_words


class Shape(shapes.Shape):
    def __new__(cls, levels: bytes, mask: Any, offset: tuple[int, int] = (0, 0)) -> Self:
        return super().__new__(cls, levels, mask, offset)


def _shades(shape: shapes.Shape) -> bytes:
    return shape.shades


shape_levels = property(_shades)


@lru_cache(maxsize=128)
def font(size: int, weight: int) -> Any:
    return truetype(fonts.MAIN, size, weight)


def status(hand: PublicHand, seat: PublicSeat) -> tuple[str, str]:
    return status_words(status_off_turn(hand, seat))


def seat_status(canvas: Canvas, box: Box, seat: PublicSeat, status: tuple[str, str]) -> None:
    # An old caller has only the words, so here alone they choose the colour.
    badges = {status_words(Status(state))[0]: colour for state, colour in seats.BADGES.items()}
    seats.seat_words(canvas, box, seat, status, badges.get(status[0]))


class Record(NamedTuple):
    matches: int = 0
    wins: int = 0
    hands: int = 0
    showdowns_won: int = 0
    best_hand: str | None = None

    @property
    def counts(self) -> tuple[int, ...]:
        return self.matches, self.wins, self.hands, self.showdowns_won

    def __str__(self) -> str:
        return alt_text.totals_in_words(_totals(self))


class Standing(NamedTuple):
    position: int
    name: str
    record: Record


def draw_stats(name: str, people: Record, solo: Record, levels: Mapping[str, Record]) -> Picture:
    by_level = {level: _totals(record) for level, record in levels.items()}
    best = _best_hand(people), _best_hand(solo)
    return scores.draw_captioned_stats(name, _totals(people), by_level, best)


def draw_leaderboard(period: str, standings: Sequence[Standing]) -> Picture:
    rows = [totals.Standing(place, name, _totals(record)) for place, name, record in standings]
    return scores.draw_leaderboard(period, rows)


def _totals(record: Record) -> totals.Totals:
    return totals.Totals(record.matches, record.wins, record.hands, record.showdowns_won)


def _best_hand(record: Record | totals.Totals) -> str:
    if isinstance(record, totals.Totals):
        return labels.best_hand(record)
    return labels.best_hand_named(record.best_hand or "")
