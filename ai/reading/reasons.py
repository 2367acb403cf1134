"""Why the advice is what it is: what in the hand speaks for it, and what the numbers leave out."""

from enum import Enum, auto
from typing import NamedTuple

from ai.features import edge
from ai.reading.advice import Advice
from ai.reading.points import Bad, Good, Point, chief_rival, points
from ai.reading.values import call_ends_the_betting, price
from engine.facts import WAGERS, Move, Street
from engine.rules import BigBets
from engine.views import SeatView

_WELL_AHEAD = 0.6  # As a share heads-up.


class Twist(Enum):
    """Why the advice is not what the chance and the price suggest."""

    DEAR_TO_THE_END = auto()  # A fold at a good price: calling every street is a bad one.
    HARD_TO_PLAY = auto()  # The same, though even that price is good.
    MAY_BE_RAISED = auto()  # The same, on the last street.
    PAID_LATER = auto()  # A call at a bad price.
    OTHERS_TO_ACT = auto()  # The same, with no later bets to win.
    THEY_MAY_FOLD = auto()  # A wager with less than an even share.
    ONLY_BETTER_CALL = auto()
    KEEP_THEM_IN = auto()  # No wager, though well ahead.


class Reasons(NamedTuple):
    points: list[Point]  # One or two, of which at least one speaks for the advice.
    twist: Twist | None
    to_come: int  # Chips, at one bet on each street after this.
    price_to_the_end: float


def reasons(view: SeatView, advice: Advice) -> Reasons:
    turn, to_come = view.hand.turn, _bets_to_come(view)
    assert turn is not None
    pot = view.pot_within_reach + turn.to_call + 2 * to_come
    to_the_end = (turn.to_call + to_come) / max(1, pot)
    twist = _twist(view, advice, to_come, to_the_end)
    return Reasons(_telling_points(view, advice), twist, to_come, to_the_end)


def _telling_points(view: SeatView, advice: Advice) -> list[Point]:
    found, move = points(view), advice.best.move
    good = [point for point in found if isinstance(point.kind, Good)]
    bad = [point for point in found if isinstance(point.kind, Bad)]
    ahead, rival = advice.share > _even_share(view), chief_rival(view).number
    if move in WAGERS:
        return good[:2] or [*bad[:1], Point(Good.FAVOURITE if ahead else Good.MAY_FOLD, rival)]
    if move is Move.CALL:  # There is enough to stay on, and not enough to raise.
        return good[:1] + bad[:1] if good else [*bad[:1], Point(Good.WORTH_THE_PRICE)]
    if ahead and move is not Move.FOLD:
        return (good[:1] or [Point(Good.FAVOURITE)]) + bad[:1]
    return bad[:2] or [*good[:1], Point(Bad.LIKELY_BEHIND, rival)]


def _twist(view: SeatView, advice: Advice, to_come: int, to_the_end: float) -> Twist | None:
    # In whole points, since those are what a person compares.
    share, needed, even = (
        round(100 * one) for one in (advice.share, price(view), _even_share(view))
    )
    move = advice.best.move
    if move is Move.FOLD and share >= needed and not call_ends_the_betting(view):
        if not to_come:
            return Twist.MAY_BE_RAISED
        return Twist.DEAR_TO_THE_END if share < round(100 * to_the_end) else Twist.HARD_TO_PLAY
    if move is Move.CALL and share < needed:
        return Twist.PAID_LATER if to_come else Twist.OTHERS_TO_ACT
    if move in WAGERS:
        return Twist.THEY_MAY_FOLD if share < max(needed, even) else None
    could_wager = any(option.move in WAGERS for option, _ in advice.moves)
    well_ahead = edge(advice.share, len(view.rivals)) > _WELL_AHEAD
    if not (could_wager and well_ahead):
        return None
    return Twist.KEEP_THEM_IN if to_come else Twist.ONLY_BETTER_CALL


def _even_share(view: SeatView) -> float:
    return 1 / (len(view.rivals) + 1)


def _bets_to_come(view: SeatView) -> int:
    rules, turn = view.hand.rules, view.hand.turn
    assert turn is not None
    later = [street for street in Street if street > view.hand.street]
    big = [] if rules.big_bets is BigBets.PAIR_SHOWING else later[-3:]
    bets = sum(rules.big_bet if street in big else rules.small_bet for street in later)
    paid = view.seat.paid + turn.to_call
    deepest = max(rival.paid + rival.chips for rival in view.rivals)
    return max(0, min(bets, view.seat.chips - turn.to_call, deepest - paid))
