"""Which posts a command's events call for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot import pacing
from bot.store.records import Kind, Post, TableRow
from engine import events as ev
from engine.facts import Phase, Street
from engine.rules import PlayerId, Settings
from engine.state import Table
from engine.views import SeatView, seat_view


class Step(NamedTuple):
    seq: int
    event: ev.Event
    before: Table | None
    after: Table


def plan(row: TableRow, steps: Sequence[Step], now: float, pace: float) -> list[Post]:
    """Return the posts in the order in which they go out, with time to read each board."""
    posts: list[Post] = []
    at, pause, drawn = now, 0.0, 0

    def post(kind: Kind, seq: int) -> None:
        posts.append(Post(row.id, kind, seq, row.lane, at))

    outdated = None  # The last event of the live board, once that is due to shrink.
    for index, step in enumerate(steps):
        if _outdates_the_board(step) and (row.seq or drawn):
            outdated = step.seq - 1
        if _changes_the_game(step):
            post(Kind.RULES_CARD, step.seq)
        if (seq := _new_board(steps, index)) is None:
            continue
        at, drawn = at + pause * pace, seq
        pause = pacing.RESULT if isinstance(step.event, ev.HandEnded) else pacing.BEAT
        post(Kind.BOARD, seq)
        if outdated:
            post(Kind.SHRINK, outdated)
            outdated = None
        if isinstance(step.event, ev.StreetDealt) and not row.in_dm:
            for kind, player in _cards(step):
                posts.append(Post(row.id, kind, seq, f"player:{player}", at, player))

    live = steps[-1].after.prompt or steps[-1].after.phase is Phase.LOBBY
    if live and any(step.seq > drawn and _shows(step) for step in steps):
        post(Kind.REFRESH, steps[-1].seq)
    for step in steps:
        if _mentioned(step.after) and not _mentioned(step.before):
            post(Kind.MENTION, step.seq)
        elif _mentioned(step.before) and not _mentioned(step.after):
            # Early in the lane, so that it is not left standing through a run-out.
            posts.insert(min(1, len(posts)), Post(row.id, Kind.UNMENTION, step.seq, row.lane, now))
    return posts


def _new_board(steps: Sequence[Step], index: int) -> int | None:
    """If this event calls for a new board, return the event as of which to draw it."""
    step = steps[index]
    match step.event:
        case ev.TableOpened() if steps[-1].after.phase is Phase.LOBBY:
            return steps[-1].seq
        case ev.ChoiceOpened() if step.before and not step.before.choice:
            return steps[-1].seq
        case ev.StreetDealt():
            seq = step.seq
            for later in steps[index + 1 :]:
                if not isinstance(later.event, ev.TurnOpened | ev.ClockSet | ev.Acted):
                    break
                seq = later.seq
            return seq
        case ev.HandEnded() | ev.TableEnded():
            return step.seq
    return None


def _outdates_the_board(step: Step) -> bool:
    if step.before is None or step.before.phase is Phase.BETWEEN_HANDS:
        return False  # A result keeps its picture.
    if isinstance(step.event, ev.StreetDealt):
        return step.event.street is not Street.THIRD
    return step.after.phase is not step.before.phase


def _changes_the_game(step: Step) -> bool:
    if not isinstance(step.event, ev.HandStarted) or step.before is None:
        return False
    if step.before.hand is None:
        return step.event.settings.games != Settings().games  # Plain stud needs no introduction.
    return step.before.hand.variant.key != step.event.orbit.game


def _shows(step: Step) -> bool:
    """Tell whether an event changes how the live board looks, which a reminder does not."""
    if isinstance(step.event, ev.ClockSet) and step.before and step.before.clock:
        return step.event.clock.deadline != step.before.clock.deadline
    return True


def _mentioned(table: Table | None) -> bool:
    return table is not None and table.clock is not None and table.clock.reminded


def _cards(step: Step) -> Iterator[tuple[Kind, PlayerId]]:
    assert step.before is not None
    for seat in step.after.people:
        player = step.after.seats[seat].player
        was, now = seat_view(step.before, player), seat_view(step.after, player)
        if now is None or not now.seat.live:
            continue
        if was is None or len(now.down) > len(was.down):
            yield Kind.CARDS, player
        elif _gist(now) != _gist(was):
            yield Kind.CARDS_AGAIN, player


def _gist(view: SeatView) -> list[object]:
    """Return what is worth an edit: the wild ranks, and the kind of hand or a made low's top."""
    gist: list[object] = [view.hand.wild]
    for ranking, value in zip(view.hand.variant.rankings, view.values, strict=True):
        made_low = ranking.lowball and value and len(value.ranks) == 5
        gist.append(value and (value.category, made_low and value.ranks[0]))
    return gist
