"""Fixed-limit betting: who is next, what they may do, and what a move does to the round."""

from engine.errors import NotOffered, OutOfTurn, StaleTurn
from engine.events import Acted
from engine.facts import WAGERS, Cause, Move, Option, Play, Street, Turn
from engine.state import Hand, Holding


def next_turn(hand: Hand) -> Turn | None:
    """Return the turn that is due, or None when the street's betting is done."""
    assert hand.opening is not None
    betting = hand.round
    live = hand.live_from(hand.opening.seat if betting.last is None else betting.last + 1)
    if len(live) < 2:
        return None
    with_chips = [seat for seat in live if hand.holdings[seat].chips]
    contested = len(with_chips) > 1
    for seat in with_chips:
        if hand.holdings[seat].bet < betting.level or (contested and seat not in betting.acted):
            return Turn(hand.turns + 1, seat, _options(hand, seat, contested))
    return None


def act(hand: Hand, seat: int, turn: int, move: Move, cause: Cause = Cause.CHOICE) -> Acted:
    """Return what the move did, or raise a Refusal."""
    # Checked first, so that a double click hears "already played" and not "wait your turn".
    if hand.turn is None or turn != hand.turn.number:
        raise StaleTurn
    if seat != hand.turn.seat:
        raise OutOfTurn(waiting_for=hand.turn.seat)
    option = hand.turn.find(move)
    if option is None:
        raise NotOffered(move)

    betting = hand.round
    # A short bring-in is no discount for the others.
    level = hand.rules.bring_in if move is Move.BRING_IN else max(betting.level, option.to)
    whole = move in WAGERS and 2 * (option.to - betting.whole) >= _bet_size(hand)
    caps = whole and betting.wagers >= hand.rules.raises and len(hand.live) > 2
    return Acted(Play(hand.street, seat, option, cause), level, whole, caps)


def _options(hand: Hand, seat: int, contested: bool) -> tuple[Option, ...]:
    held, betting = hand.holdings[seat], hand.round
    bring_in_due = hand.street is Street.THIRD and not betting.level
    if bring_in_due:
        stay = _priced(Move.BRING_IN, held, hand.rules.bring_in)
    else:
        stay = _priced(Move.CALL if held.bet < betting.level else Move.CHECK, held, betting.level)
    options = [stay]

    if contested and not stay.all_in and not betting.capped and seat not in betting.acted:
        if bring_in_due or betting.level > betting.whole:
            wager = Move.COMPLETE
        else:
            wager = Move.RAISE if betting.level else Move.BET
        options.append(_priced(wager, held, betting.whole + _bet_size(hand)))

    if stay.move is Move.CALL or (stay.move is Move.CHECK and hand.leeway.free_folds):
        options.append(Option(Move.FOLD, to=held.bet))
    return tuple(options)


def _priced(move: Move, held: Holding, level: int) -> Option:
    cost = min(level - held.bet, held.chips)
    return Option(move, cost, held.bet + cost, all_in=cost == held.chips)


def _bet_size(hand: Hand) -> int:
    return hand.rules.small_bet if hand.street <= Street.FOURTH else hand.rules.big_bet
