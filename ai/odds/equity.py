"""Equities for any game, from a view or from hands as they were dealt."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ai.jit import affordable
from ai.odds import kernel
from ai.odds.scores import bits, rank_bits
from engine import variants
from engine.cards import DECK, Cards, Rank
from engine.facts import Street
from engine.variants import Variant
from engine.views import PublicView, SeatView

GOALS = {
    (variants.HIGH,): kernel.HIGH,
    (variants.LOW,): kernel.LOW,
    (variants.HIGH, variants.EIGHT_OR_BETTER): kernel.HIGH_LOW,
    (variants.HIGH, variants.HIGH_SPADE): kernel.HIGH_SPADE,
}


class Holding(NamedTuple):
    """A live seat's known cards, and how many more of each kind it will have at the end."""

    up: Cards
    down: Cards
    up_to_come: int
    down_to_come: int


class Deal(NamedTuple):
    variant: Variant
    holdings: Sequence[Holding]  # From the dealer's left.
    dead: Cards = ()
    follower: Rank | None = None  # The rank now following the queen.
    awaited: bool = False  # The last up card was a queen.
    common: bool = False  # A common card is to come.

    @property
    def is_settled(self) -> bool:
        return not self.common and not any(h.up_to_come or h.down_to_come for h in self.holdings)


def equities(deal: Deal, rollouts: int, seed: int) -> list[float]:
    variant = deal.variant
    seats = [(bits(up), bits(down), *to_come) for up, down, *to_come in deal.holdings]
    shares = kernel.rollouts(
        np.array(seats, np.int64),
        bits(deal.dead),
        GOALS[variant.rankings],
        rank_bits(variant.wild),
        rank_bits([variant.leader]),
        kernel.AWAITED if deal.awaited else rank_bits([deal.follower]),
        rank_bits([variant.bonus]),
        deal.common,
        1 if deal.is_settled else affordable(rollouts),
        seed % 2**62 + 1,
    )
    return [float(share) for share in shares]


def on_the_table(
    view: PublicView, known: Mapping[int, Cards], rollouts: int, seed: int
) -> dict[int, float]:
    """Return each live seat's share, given the down cards of those in `known`."""
    hand = view.hand
    assert hand is not None
    left = hand.dealer + 1
    live = [seat for seat in view.seats[left:] + view.seats[:left] if seat.live]
    up_to_come = max(0, Street.SIXTH - hand.street)
    in_the_deck = len(DECK) - sum(seat.up_count + seat.down_count for seat in view.seats)
    seventh = hand.street < Street.SEVENTH
    common = seventh and in_the_deck < (up_to_come + 1) * len(live)

    holdings = []
    for seat in live:
        down = known.get(seat.number, ())
        unknown = seat.down_count - len(down) + (seventh and not common)
        holdings.append(Holding(seat.up + hand.common, down, up_to_come, unknown))
    dead = tuple(card for seat in view.seats if not seat.live for card in seat.up)
    follower = next(iter(hand.wild - hand.variant.wild), None)
    deal = Deal(hand.variant, holdings, dead, follower, hand.awaits_a_follower, common)
    shares = equities(deal, rollouts, seed)
    return {seat.number: share for seat, share in zip(live, shares, strict=True)}


def own_share(view: SeatView, rollouts: int, seed: int) -> float:
    """Return a seat's share against the boards showing, whatever lies under them."""
    return on_the_table(view.table, {view.seat.number: view.down}, rollouts, seed)[view.seat.number]
