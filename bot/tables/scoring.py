"""What a command's events add to people's totals. Only what the whole table saw is counted."""

from collections.abc import Iterator, Sequence

from bot.store.rows import PEOPLE, Finish, Tally
from bot.tables.posts import Step
from engine import recap
from engine.events import HandEnded, TableEnded
from engine.facts import Place
from engine.state import Table
from engine.tournament.state import Tournament


def tallies(steps: Sequence[Step]) -> Iterator[Tally]:
    """At a tournament's table, these are only the hands. The tournament counts as the match."""
    for _, event, _, table in steps:
        if isinstance(event, HandEnded):
            yield from _hand(table)
        elif isinstance(event, TableEnded) and not event.walkover:
            for place in event.places:
                seat = table.seats[place.seat]
                if table.has_played(place.seat):
                    player = seat.stands_in_for or seat.player
                    yield Tally(player, _rivals(table), 1, _won(table, place))


def finishes(steps: Sequence[Step]) -> list[Finish]:
    """Return the people's places, if these events played a match out with no walkover."""
    table = steps[-1].after
    if table.walkover or not any(isinstance(step.event, TableEnded) for step in steps):
        return []
    found = []
    for place in table.places:
        seat = table.seats[place.seat]
        if seat.owner and table.has_played(place.seat):
            # What a computer did with the stack that someone left earns them nothing.
            position = len(table.seats) + 1 if seat.is_computer else place.position
            found.append(Finish(seat.owner, position, _won(table, place)))
    return found


def of_a_tournament(state: Tournament) -> tuple[list[Tally], list[Finish]]:
    """Return what a tournament that has just ended adds to the totals, and its people's places."""
    if not state.has_a_result or state.walkover:
        return [], []
    places = {one.player: state.place(one) for one in state.entrants if not one.is_computer}
    found = [Finish(player, place, won=place == 1) for player, place in places.items()]
    return [Tally(one.player, rivals_in(state), 1, one.won) for one in found], found


def rivals_in(state: Tournament) -> str:
    people = [entrant for entrant in state.entrants if not entrant.is_computer]
    return PEOPLE if len(people) > 1 else state.terms.level


def _won(table: Table, place: Place) -> bool:
    stayed = place.seat not in table.leavers and not table.seats[place.seat].is_computer
    return place.position == 1 and stayed


def _hand(table: Table) -> Iterator[Tally]:
    hand = table.hand
    assert hand is not None
    shown = {best.player: best for best in recap.hands_shown(table)}
    winners = {seat for award in hand.awards if award.ranking is not None for seat in award.winners}
    for number, (seat, held) in enumerate(zip(table.seats, hand.holdings, strict=False)):
        if held.up and not seat.is_computer:
            best = shown.get(seat.player)
            merit = recap.merit(best) if best else None
            yield Tally(seat.player, _rivals(table), 0, 0, 1, number in winners, merit)


def _rivals(table: Table) -> str:
    """One person among computers is playing solo, whichever command opened the table."""
    people = [seat for seat in table.seats if seat.owner]
    return PEOPLE if len(people) > 1 else table.settings.level
