"""Bookkeeping: applies events to state. Nothing here ranks a hand, picks a seat or cuts a pot."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import assert_never

from msgspec.structs import replace

from engine import events as ev
from engine.facts import WAGERS, Move, Phase
from engine.state import Hand, Holding, Round, Table


def replay(events: Iterable[ev.Event]) -> Table:
    """Rebuild a table from its opening, or from the start of any hand."""
    table: Table | None = reduce(evolve, events, None)
    if table is None:
        raise ValueError("There are no events to replay.")
    return table


def evolve(table: Table | None, event: ev.Event) -> Table:
    if isinstance(event, ev.TableOpened):
        return Table(event.settings, event.host, event.expires_at)
    if isinstance(event, ev.HandStarted):
        return _restate(event)
    if table is None:
        raise ValueError(f"A table cannot begin with {type(event).__name__}.")
    match event:
        case ev.SettingsChanged(settings):
            return replace(table, settings=settings)
        case ev.SeatTaken(seat):
            return replace(table, seats=(*table.seats, seat))
        case ev.SeatFreed(player):
            return replace(table, seats=tuple(s for s in table.seats if s.player != player))
        case ev.SeatRetired(leaver):
            return replace(table, leavers=(*table.leavers, leaver))
        case ev.HostPassed(host):
            return replace(table, host=host)
        case ev.ExpiryPutOff(expires_at):
            return replace(table, expires_at=expires_at)
        case ev.ClockSet(clock):
            return replace(table, clock=clock)
        case ev.HandEnded(stacks):
            seats = (replace(s, chips=c) for s, c in zip(table.seats, stacks, strict=True))
            return replace(table, phase=Phase.BETWEEN_HANDS, seats=tuple(seats))
        case ev.TableEnded(ending, places):
            return replace(table, phase=Phase.OVER, clock=None, ending=ending, places=places)
        case _:
            if table.hand is None:
                raise ValueError(f"{type(event).__name__} needs a hand in play.")
            return replace(table, hand=evolve_hand(table.hand, event), clock=None)


def evolve_hand(hand: Hand, event: ev.HandEvent) -> Hand:
    match event:
        case ev.TurnOpened(turn):
            return replace(hand, turn=turn, turns=turn.number)
        case ev.Acted():
            return _acted(hand, event)
        case ev.StreetDealt():
            return _street_dealt(hand, event)
        case ev.AntesPosted(antes):
            holdings = (_pay(held, ante) for held, ante in zip(hand.holdings, antes, strict=True))
            return replace(hand, holdings=tuple(holdings))
        case ev.BetReturned(seat, chips):
            return replace(hand, holdings=_with(hand, seat, _pay(hand.holdings[seat], -chips)))
        case ev.HandsShown(shown):
            return replace(hand, shown=shown)
        case ev.PotsAwarded(awards):
            paid = list(hand.holdings)
            for seat, chips in (share for award in awards for share in award.shares):
                paid[seat] = replace(paid[seat], chips=paid[seat].chips + chips)
            return replace(hand, holdings=tuple(paid), awards=awards)
        case _:
            assert_never(event)


def sit_down(stacks: Sequence[int]) -> tuple[Holding, ...]:
    """Return the holdings at the start of a hand. A seat with no chips is not dealt in."""
    return tuple(Holding(chips, live=chips > 0) for chips in stacks)


def _restate(event: ev.HandStarted) -> Table:
    hand = Hand(event.settings.rules, event.dealer, event.deck, sit_down(event.stacks), event.turns)
    return Table(
        event.settings,
        event.host,
        event.expires_at,
        Phase.HAND,
        event.seats,
        event.leavers,
        event.number,
        hand,
    )


def _street_dealt(hand: Hand, event: ev.StreetDealt) -> Hand:
    holdings = [replace(held, bet=0) for held in hand.holdings]
    used = len(event.common)
    for dealt in event.dealt:
        held = holdings[dealt.seat]
        holdings[dealt.seat] = replace(held, down=held.down + dealt.down, up=held.up + dealt.up)
        used += len(dealt.down) + len(dealt.up)
    return replace(
        hand,
        deck=hand.deck[used:],
        holdings=tuple(holdings),
        street=event.street,
        opening=event.opening,
        common=hand.common + event.common,
        round=Round(),
    )


def _acted(hand: Hand, event: ev.Acted) -> Hand:
    seat, option = event.play.seat, event.play.option
    held, before = hand.holdings[seat], hand.round
    held = replace(
        _pay(held, option.cost), bet=held.bet + option.cost, live=option.move is not Move.FOLD
    )
    after = Round(
        level=event.level,
        whole=event.level if event.whole else before.whole,
        wagers=before.wagers + event.whole,
        capped=before.capped or event.caps,
        acted=frozenset({seat}) if event.whole else before.acted | {seat},
        last=seat,
        aggressor=seat if option.move in WAGERS else before.aggressor,
    )
    plays = (*hand.plays, event.play)
    return replace(hand, holdings=_with(hand, seat, held), round=after, turn=None, plays=plays)


def _pay(held: Holding, chips: int) -> Holding:
    return replace(held, chips=held.chips - chips, paid=held.paid + chips)


def _with(hand: Hand, seat: int, held: Holding) -> tuple[Holding, ...]:
    return (*hand.holdings[:seat], held, *hand.holdings[seat + 1 :])
