"""Which posts a command's events call for to each player. Nothing goes to one who is away."""

from collections.abc import Iterator

from bot.store.rows import Kind, Preferences
from bot.tables.destination import Place, destination
from engine.facts import Phase
from engine.rules import PlayerId
from engine.state import Table
from engine.views import SeatView, seat_view

Addressed = Iterator[tuple[Kind, PlayerId]]


def with_a_board(before: Table | None, after: Table, in_dm: bool) -> Addressed:
    """Yield what goes with a new board, given the table on each side of its event."""
    if before is None or after.phase is Phase.LOBBY:
        return
    for seat in (after.seats[number] for number in after.people):
        if seat.away:
            continue
        # Only what the log knows of their settings. The rest is read when the post goes out.
        goes = destination(Preferences(words_only=seat.needs.words_only), in_dm=in_dm)
        if after.phase is not Phase.HAND:
            if goes.in_words:
                yield Kind.NARRATION, seat.player
            continue
        was, now = seat_view(before, seat.player), seat_view(after, seat.player)
        if now is None or not now.seat.live:
            continue
        if was is None and seat.player not in after.recap.troughs:  # Their first hand here.
            yield Kind.TIPS, seat.player
        if goes.in_words:
            yield Kind.NARRATION, seat.player
        elif goes.place is Place.BOARD:
            continue
        elif was is None or len(now.down) > len(was.down):
            yield Kind.CARDS, seat.player
        elif _gist(now) != _gist(was):
            yield Kind.CARDS_AGAIN, seat.player


def after_a_command(before: Table | None, after: Table) -> Addressed:
    """Yield what tells a player of their turn, a pause or being marked away."""
    if before is None or after.phase in (Phase.LOBBY, Phase.OVER):
        return
    asked = _asked(after) if _asked(after) != _asked(before) else None
    for number in after.people:
        seat, their_turn = after.seats[number], asked is not None and asked[0] == number
        just_gone = seat.away and number < len(before.seats) and not before.seats[number].away
        if seat.needs.words_only:
            # With no board to look at, they must be told once that they have been marked away.
            if their_turn or just_gone or (after.paused != before.paused and not seat.away):
                yield Kind.NEWS, seat.player
        elif their_turn and after.settings.slow:
            yield Kind.NOTICE, seat.player
        elif just_gone and after.settings.slow:
            yield Kind.LAPSE, seat.player


def with_a_reveal(table: Table) -> Addressed:
    for seat in (table.seats[number] for number in table.people):
        if seat.needs.words_only and not seat.away:
            yield Kind.REVEAL, seat.player


def _asked(table: Table) -> tuple[int, int] | None:
    prompt = None if table.halted else table.prompt
    return (prompt.seat, prompt.number) if prompt else None


def _gist(view: SeatView) -> list[object]:
    """Return what is worth an edit: the wild ranks, and the kind of hand or a made low's top."""
    gist: list[object] = [view.hand.wild]
    for ranking, value in zip(view.hand.variant.rankings, view.values, strict=True):
        made_low = ranking.lowball and value and len(value.ranks) == 5
        gist.append(value and (value.category, made_low and value.ranks[0]))
    return gist
