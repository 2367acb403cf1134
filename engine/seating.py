"""Who has a seat: joining, leaving, going away and buying back in."""

from itertools import count

from msgspec.structs import replace

from engine import errors
from engine import events as ev
from engine.facts import Needs, Phase, Seat
from engine.rules import MAX_SEATS, PlayerId
from engine.state import Table, clockwise


def join(table: Table, player: PlayerId, needs: Needs) -> list[ev.Event]:
    """A latecomer is dealt in from the next hand."""
    settings, number = table.settings, table.seat_of(player)
    if number is not None and number not in table.leavers:
        raise errors.AlreadySeated
    if player in settings.removed:
        raise errors.Removed
    if table.phase is not Phase.LOBBY and not settings.late_joining:
        raise errors.AlreadyDealt
    stand_ins = (i for i, seat in enumerate(table.seats) if seat.stands_in_for == player)
    if (number := next(stand_ins, number)) is not None:
        return [_come_back(table, number, player, needs)]
    if table.hand_number >= table.last_hand:
        raise errors.LastHand
    if settings.invite_only and player not in table.held:
        raise errors.NotInvited
    return [_new_seat(table, Seat(player, settings.rules.stack, needs=needs))]


def seat_a_computer(table: Table) -> list[ev.Event]:
    """Give the computer the stack that someone has left, or else a seat of its own."""
    names = (PlayerId(f"computer-{number}") for number in count(1))
    player = next(player for player in names if table.seat_of(player) is None)
    for number in reversed(table.leavers):
        left = table.seats[number]
        if left.chips:
            _check_room(table)
            owner = left.stands_in_for if left.is_computer else left.player
            seat = Seat(player, left.chips, table.settings.level, left.buy_ins, stands_in_for=owner)
            return [ev.SeatRefilled(number, seat)]
    return [_new_seat(table, Seat(player, table.settings.rules.stack, table.settings.level))]


def leave(table: Table, player: PlayerId) -> list[ev.Event]:
    seat = table.seat_in_play(player)
    gone = ev.SeatFreed(player) if table.phase is Phase.LOBBY else ev.SeatRetired(seat)
    heirs = [other for other in clockwise(seat, len(table.seats))[1:] if other in table.people]
    if player != table.host or not heirs:
        return [gone]
    heir = min(heirs, key=lambda other: table.seats[other].away)
    return [gone, ev.HostPassed(table.seats[heir].player)]


def amend(table: Table, number: int, **changes: object) -> list[ev.Event]:
    seat = replace(table.seats[number], **changes)
    return [] if seat == table.seats[number] else [ev.SeatChanged(number, seat)]


def set_away(table: Table, player: PlayerId, on: bool) -> list[ev.Event]:
    if table.phase is Phase.LOBBY:
        raise errors.NotDealt
    return amend(table, table.seat_in_play(player), away=on)


def rebuy(table: Table, player: PlayerId) -> list[ev.Event]:
    number = table.seat_in_play(player)
    if not table.settings.rebuys:
        raise errors.NoRebuy
    if table.seats[number].chips:
        raise errors.StillHasChips
    return [*amend(table, number, away=False), ev.Rebought(number, table.settings.rules.stack)]


def _come_back(table: Table, number: int, player: PlayerId, needs: Needs) -> ev.SeatRefilled:
    """Give back the old stack, or leaving would be a way to a fresh one."""
    old = table.seats[number]
    if not (old.chips or table.settings.rebuys):
        raise errors.NoChipsLeft
    if number in table.leavers:
        _check_room(table)
    seat = replace(old, player=player, level=None, away=False, needs=needs, stands_in_for=None)
    return ev.SeatRefilled(number, seat)


def _new_seat(table: Table, seat: Seat) -> ev.SeatTaken:
    if table.phase is not Phase.LOBBY or seat.player not in table.held:
        _check_room(table)
    if len(table.seats) == MAX_SEATS:  # Those who have left keep their places in the standings.
        raise errors.TableFull(held=0)
    return ev.SeatTaken(seat)


def _check_room(table: Table) -> None:
    held = len(table.held) if table.phase is Phase.LOBBY else 0
    if len(table.seats) - len(table.leavers) + held >= table.settings.capacity:
        raise errors.TableFull(held)
