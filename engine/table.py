"""The engine's front door: `decide` turns a command into events, or refuses it."""

from msgspec.structs import replace

from engine import betting, errors, lobby, match, mixing
from engine import commands as cmd
from engine import events as ev
from engine.evolve import evolve
from engine.facts import Cause, Choice, Ending, Phase, Seat
from engine.rules import MIN_SEATS, PATIENCE, PlayerId
from engine.state import Table, clockwise


def decide(table: Table | None, command: cmd.Command, now: float) -> list[ev.Event]:
    """Return everything that follows from a command, up to the table's next wait."""
    events = _answer(table, command, now)
    for event in events:
        table = evolve(table, event)
    assert table is not None
    while following := match.next_event(table, now):
        events.append(following)
        table = evolve(table, following)
    return events


def _answer(table: Table | None, command: cmd.Command, now: float) -> list[ev.Event]:
    if table is None and isinstance(command, cmd.Open):
        lobby.check(command.settings, players=1)
        return [
            ev.TableOpened(command.settings, command.host, now + PATIENCE),
            ev.SeatTaken(Seat(command.host, command.settings.rules.stack)),
        ]
    if table is None or isinstance(command, cmd.Open):
        raise ValueError("A table is opened once, before any other command.")
    if table.phase is Phase.OVER:
        raise errors.TableOver
    match command:
        case cmd.Act():
            return _act(table, command, now)
        case cmd.Choose(player):
            seat = _seat_of(table, player)
            return [*_attended(table, seat, now), mixing.choose(table, seat, command)]
        case cmd.Start():
            return _start(table, command, now)
        case cmd.Leave(player, from_the_lobby):
            if from_the_lobby and table.phase is not Phase.LOBBY:
                raise errors.AlreadyDealt
            return _leave(table, player, now)
        case cmd.DealNext(after, deck):
            ready = table.phase in (Phase.BETWEEN_HANDS, Phase.CHOOSING) and not table.choice
            if not ready or after != table.hand_number:
                raise errors.NotDue
            return [match.deal(table, deck)]
        case cmd.Close(by):
            if by not in (None, table.host):
                raise errors.NotHost
            return [ev.TableEnded(Ending.CLOSED)]
        case cmd.Expire():
            if now < table.expires_at:
                raise errors.NotDue
            return [ev.TableEnded(Ending.EXPIRED)]
        case cmd.Remind() | cmd.TimeOut() | cmd.StopClock() | cmd.RestartClock():
            return _keep_time(table, command, now)
        case _:
            return lobby.decide(table, command)


def _start(table: Table, command: cmd.Start, now: float) -> list[ev.Event]:
    if table.phase is not Phase.LOBBY:
        raise errors.AlreadyDealt
    if command.by != table.host:
        raise errors.NotHost
    if len(table.seats) < MIN_SEATS:
        raise errors.TooFewSeats
    return [match.deal(table, command.deck), ev.ExpiryPutOff(now + PATIENCE)]


def _act(table: Table, command: cmd.Act, now: float) -> list[ev.Event]:
    seat = _seat_of(table, command.player)
    if table.hand is None:
        raise errors.StaleTurn
    return [*_attended(table, seat, now), betting.act(table.hand, seat, command.turn, command.move)]


def _attended(table: Table, seat: int, now: float) -> list[ev.Event]:
    return [] if table.seats[seat].level else [ev.ExpiryPutOff(now + PATIENCE)]


def _leave(table: Table, player: PlayerId, now: float) -> list[ev.Event]:
    seat = _seat_of(table, player)
    events: list[ev.Event]
    if table.phase is Phase.LOBBY:
        events = [ev.SeatFreed(player)]
    else:
        events = [*_attended(table, seat, now), ev.SeatRetired(seat)]
    heirs = [other for other in clockwise(seat, len(table.seats))[1:] if other in table.people]
    if player == table.host and heirs:
        events.append(ev.HostPassed(table.seats[heirs[0]].player))
    return events


def _keep_time(table: Table, command: cmd.ClockCommand, now: float) -> list[ev.Event]:
    prompt, clock = table.prompt, table.clock
    if prompt is None or clock is None or command.turn != prompt.number:
        raise errors.NotDue
    match command:
        case cmd.Remind() if clock.remind_at is not None and now >= clock.remind_at:
            return [ev.ClockSet(replace(clock, remind_at=None, reminded=True))]
        case cmd.TimeOut() if clock.deadline is not None and now >= clock.deadline:
            if isinstance(prompt, Choice):
                return [mixing.time_out(table, prompt)]
            assert table.hand is not None
            move = prompt.default.move
            return [betting.act(table.hand, prompt.seat, prompt.number, move, Cause.TIMEOUT)]
        case cmd.StopClock():
            return [ev.ClockSet(replace(clock, deadline=None, remind_at=None))]
        case cmd.RestartClock(_, outage):
            fresh = match.fresh_clock(table, now, outage)
            # The table must not close on someone who has only just been given their turn back.
            expires_at = max(table.expires_at, fresh.deadline or now)
            return [ev.ExpiryPutOff(expires_at), ev.ClockSet(fresh)]
    raise errors.NotDue


def _seat_of(table: Table, player: PlayerId) -> int:
    seat = table.seat_of(player)
    if seat is None or seat in table.leavers:
        raise errors.NotSeated
    return seat
