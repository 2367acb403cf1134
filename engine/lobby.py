"""Who gets a seat before the first deal."""

from itertools import count
from typing import assert_never

from msgspec.structs import replace

from engine import commands as cmd
from engine import errors
from engine.events import Event, SeatFreed, SeatTaken, SettingsChanged
from engine.facts import Phase, Seat
from engine.rules import PlayerId, Settings
from engine.state import Table


def decide(table: Table, command: cmd.LobbyCommand) -> list[Event]:
    if table.phase is not Phase.LOBBY:
        raise errors.AlreadyDealt
    if not isinstance(command, cmd.Join) and command.by != table.host:
        raise errors.NotHost
    match command:
        case cmd.Join(player):
            return [_join(table, player)]
        case cmd.Reserve(_, players):
            return [_reserve(table, tuple(dict.fromkeys(players)))]
        case cmd.SetInviteOnly(_, on):
            return [SettingsChanged(replace(table.settings, invite_only=on))]
        case cmd.SetRules(_, rules):
            return [_change(table, replace(table.settings, rules=rules))]
        case cmd.SetGames(_, games, mix):
            return [_change(table, replace(table.settings, games=games, mix=mix))]
        case cmd.SetLevel(_, level):
            return [SettingsChanged(replace(table.settings, level=level))]
        case cmd.SetHints(_, on):
            return [SettingsChanged(replace(table.settings, hints=on))]
        case cmd.AddComputer():
            ids = (PlayerId(f"computer-{number}") for number in count(1))
            player = next(player for player in ids if table.seat_of(player) is None)
            return [_take_free_seat(table, player, table.settings.level)]
        case cmd.RemoveComputer():
            computers = [seat.player for seat in table.seats if seat.level]
            return [SeatFreed(computers[-1])] if computers else []
        case _:
            assert_never(command)


def check(settings: Settings, players: int) -> None:
    if reason := settings.objection():
        raise errors.Impossible(reason)
    if players > settings.capacity:
        name = settings.variants[0].name
        raise errors.Impossible(f"{name} seats {settings.capacity} at most, and not {players}.")


def _change(table: Table, settings: Settings) -> SettingsChanged:
    check(settings, len(table.seats) + len(table.held))
    return SettingsChanged(settings)


def _join(table: Table, player: PlayerId) -> SeatTaken:
    if table.seat_of(player) is not None:
        raise errors.AlreadySeated
    if player in table.held:
        return SeatTaken(Seat(player, table.settings.rules.stack))
    if table.settings.invite_only:
        raise errors.NotInvited
    return _take_free_seat(table, player)


def _take_free_seat(table: Table, player: PlayerId, level: str | None = None) -> SeatTaken:
    if len(table.seats) + len(table.held) >= table.settings.capacity:
        raise errors.TableFull(held=len(table.held))
    return SeatTaken(Seat(player, table.settings.rules.stack, level))


def _reserve(table: Table, players: tuple[PlayerId, ...]) -> SettingsChanged:
    wanted = sum(table.seat_of(player) is None for player in players)
    free = table.settings.capacity - len(table.seats)
    if wanted > free:
        raise errors.NoRoom(wanted, free)
    return SettingsChanged(replace(table.settings, invited=players))
