"""What the host can do to a table, before the first deal or after it."""

from typing import assert_never

from msgspec.structs import replace

from engine import commands as cmd
from engine import errors, seating, walkover
from engine import events as ev
from engine.facts import Phase
from engine.rules import MAX_HANDS, PlayerId
from engine.state import Table


def decide(table: Table, command: cmd.HostCommand, now: float) -> list[ev.Event]:
    if command == cmd.Pause(command.by, on=False) and command.by != table.host:
        return _resume_without_the_host(table, command.by, now)
    if command.by != table.host:
        raise errors.NotHost
    match command:
        case cmd.AddComputer():
            return seating.seat_a_computer(table)
        case cmd.Remove(_, player):
            return _remove(table, player)
        case cmd.PassHost(_, heir):
            if table.seat_of(heir) not in table.people:
                raise errors.CannotBeHost
            return [ev.HostPassed(heir)]
        case cmd.SetLateJoining(_, on):
            return _open_up(table, late_joining=on)
        case cmd.SetRebuys(_, on):
            return _open_up(table, rebuys=on)
    if table.phase is Phase.LOBBY:
        raise errors.NotDealt
    match command:
        case cmd.Pause(_, on):
            return [ev.PauseSet(now if on else None)] if on != table.paused else []
        case cmd.AddHands(_, hands):
            if table.last_hand == MAX_HANDS:
                raise errors.NoMoreHands(MAX_HANDS)
            return [ev.FinishMoved(min(MAX_HANDS, table.last_hand + max(1, hands)), False)]
        case cmd.CallLastRound():
            # A hand for every seat in play, counting one that is under way.
            finished = table.hand_number - 1 if table.phase is Phase.HAND else table.hand_number
            last = finished + len(table.contenders)
            return [ev.FinishMoved(max(table.hand_number, min(table.last_hand, last)), True)]
        case _:
            assert_never(command)


def take_over(table: Table, player: PlayerId, now: float) -> list[ev.Event]:
    """Let a seated person replace a host who has not dealt, and so is holding up the channel."""
    if table.take_over_at is None:
        raise errors.AlreadyDealt
    if table.seat_in_play(player) not in table.people:
        raise errors.CannotBeHost
    if player == table.host:
        return []
    if (wait := table.take_over_at - now) > 0:
        raise errors.TooSoonToTakeOver(wait)
    return [ev.HostPassed(player)]


def _resume_without_the_host(table: Table, player: PlayerId, now: float) -> list[ev.Event]:
    """Let anyone seated end a long pause, so that an absent host cannot hold the table."""
    table.seat_in_play(player)
    if table.anyone_resumes_at is None:
        return []
    if (wait := table.anyone_resumes_at - now) > 0:
        raise errors.TooSoonToResume(wait)
    return [ev.PauseSet(None)]


def _remove(table: Table, player: PlayerId) -> list[ev.Event]:
    number, settings = table.seat_of(player), table.settings
    if number is None or number in table.leavers or player == table.host:
        raise errors.CannotBeRemoved
    gone: ev.Event = ev.SeatFreed(player)
    if table.phase is not Phase.LOBBY:
        gone = ev.SeatRetired(number, walkover.removal(table, number))
    if table.seats[number].is_computer:
        return [gone]
    invited = tuple(guest for guest in settings.invited if guest != player)
    settings = replace(settings, invited=invited, removed=(*settings.removed, player))
    return [gone, ev.SettingsChanged(settings)]


def _open_up(table: Table, **changes: bool) -> list[ev.Event]:
    if table.settings.solo:
        raise errors.NotInSolo
    return [ev.SettingsChanged(replace(table.settings, **changes))]
