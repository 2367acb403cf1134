"""What the room may see of a table, and what one seat may.

Views are built field by field from what is allowed, so a new secret in the state stays secret.
"""

from msgspec import Struct

from engine.cards import Cards
from engine.facts import Award, Clock, Ending, Opening, Phase, Place, Play, Pot, Shown, Street, Turn
from engine.pots import pots
from engine.ranking import Value
from engine.rules import PlayerId, Settings
from engine.state import Hand, Holding, Table


class PublicSeat(Struct, frozen=True):
    number: int  # From zero, as everywhere in the engine.
    player: PlayerId
    level: str | None
    chips: int
    left: bool
    live: bool
    up: Cards
    down_count: int

    @property
    def folded(self) -> bool:
        return bool(self.up) and not self.live

    @property
    def all_in(self) -> bool:
        return self.live and not self.chips


class PublicHand(Struct, frozen=True):
    number: int
    street: Street
    opening: Opening
    common: Cards
    pots: tuple[Pot, ...]  # The main pot, then the side pots.
    wagers: int  # Bets and raises on this street.
    turn: Turn | None
    plays: tuple[Play, ...]
    shown: tuple[Shown, ...]
    awards: tuple[Award, ...]

    @property
    def pot(self) -> int:
        return sum(pot.chips for pot in self.pots)

    @property
    def street_plays(self) -> tuple[Play, ...]:
        return tuple(play for play in self.plays if play.street is self.street)

    def won_by(self, seat: int) -> int:
        return sum(dict(award.shares).get(seat, 0) for award in self.awards)

    def shown_by(self, seat: int) -> Shown | None:
        return next((shown for shown in self.shown if shown.seat == seat), None)


class PublicView(Struct, frozen=True):
    settings: Settings
    phase: Phase
    host: PlayerId
    held: tuple[PlayerId, ...]
    expires_at: float
    seats: tuple[PublicSeat, ...]
    hand: PublicHand | None
    clock: Clock | None
    ending: Ending | None
    places: tuple[Place, ...]

    def seat_of(self, player: PlayerId) -> PublicSeat | None:
        return next((seat for seat in self.seats if seat.player == player), None)


class SeatView(Struct, frozen=True):
    """The public view, and one seat's own down cards."""

    table: PublicView
    hand: PublicHand
    seat: PublicSeat
    down: Cards

    @property
    def cards(self) -> Cards:
        return self.down + self.seat.up + self.hand.common

    @property
    def value(self) -> Value:
        return self.table.settings.rules.variant.ranking(self.cards)

    @property
    def rivals(self) -> tuple[PublicSeat, ...]:
        """The other seats that are still in the hand."""
        return tuple(s for s in self.table.seats if s.live and s.number != self.seat.number)


def public_view(table: Table) -> PublicView:
    hand = table.hand
    return PublicView(
        settings=table.settings,
        phase=table.phase,
        host=table.host,
        held=table.held,
        expires_at=table.expires_at,
        seats=tuple(_public_seat(table, number) for number in range(len(table.seats))),
        hand=_public_hand(table, hand) if hand else None,
        clock=table.clock,
        ending=table.ending,
        places=table.places,
    )


def seat_view(table: Table, player: PlayerId) -> SeatView | None:
    """Return what a player sees, or None if they were dealt no cards in the latest hand."""
    view = public_view(table)
    seat = view.seat_of(player)
    if seat is None or not seat.up or view.hand is None or table.hand is None:
        return None
    return SeatView(view, view.hand, seat, table.hand.holdings[seat.number].down)


def _public_seat(table: Table, number: int) -> PublicSeat:
    seat = table.seats[number]
    held = table.hand.holdings[number] if table.hand else Holding(seat.chips)
    return PublicSeat(
        number=number,
        player=seat.player,
        level=seat.level,
        chips=held.chips if held.up and table.phase is Phase.HAND else seat.chips,
        left=number in table.leavers,
        live=table.hand is not None and number in table.hand.live,
        up=held.up,
        down_count=len(held.down),
    )


def _public_hand(table: Table, hand: Hand) -> PublicHand | None:
    if hand.opening is None:
        return None
    return PublicHand(
        number=table.hand_number,
        street=hand.street,
        opening=hand.opening,
        common=hand.common,
        pots=pots(hand),
        wagers=hand.round.wagers,
        turn=table.turn,
        plays=hand.plays,
        shown=hand.shown,
        awards=hand.awards,
    )
