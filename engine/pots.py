"""Whose chips are in which pot, and how a pot divides."""

from collections.abc import Sequence

from engine.events import BetReturned
from engine.facts import Award, Pot
from engine.state import Hand


def uncalled(hand: Hand) -> BetReturned | None:
    """Return the part of the largest stake that nobody matched."""
    paid = [held.paid for held in hand.holdings]
    second, most = sorted(paid)[-2:]
    return BetReturned(paid.index(most), most - second) if most > second else None


def pots(hand: Hand) -> tuple[Pot, ...]:
    """Return the main pot, then the side pots: a seat all in reaches only as far as it paid."""
    paid = [held.paid for held in hand.holdings]
    # Once the betting is over, a winner has chips again and every live stake is final.
    settled = bool(hand.awards)
    reach = {
        seat: paid[seat] if settled or not hand.holdings[seat].chips else max(paid)
        for seat in hand.live
    }
    ceilings = sorted(set(reach.values()))
    found, floor = [], 0
    for ceiling in ceilings:
        # The last pot takes all that is left, so that no folded seat's chips go unclaimed.
        top = max(paid) if ceiling == ceilings[-1] else ceiling
        chips = sum(min(stake, top) - floor for stake in paid if stake > floor)
        found.append(Pot(chips, tuple(seat for seat in reach if reach[seat] >= ceiling)))
        floor = ceiling
    return tuple(found)


def divide(chips: int, winners: Sequence[int]) -> Award:
    """Share chips equally. Odd ones go one each to the winners, in the order given."""
    share, odd = divmod(chips, len(winners))
    return Award(tuple((seat, share + (i < odd)) for i, seat in enumerate(winners)))
