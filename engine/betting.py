"""Fixed-limit betting: who is next, what they may do, and what a move does to the round."""

from functools import lru_cache

from engine.errors import NotOffered, OutOfTurn, StaleTurn
from engine.events import Acted
from engine.facts import WAGERS, Cause, Move, Option, Play, Street, Turn
from engine.state import Hand


def next_turn(hand: Hand) -> Turn | None:
    """Return the turn that is due, or None when the street's betting is done."""
    if len(hand.live) < 2:
        return None
    betting, holdings = hand.round, hand.holdings
    with_chips = [seat for seat in hand.live_from(betting.cursor) if holdings[seat].chips]
    contested = len(with_chips) > 1
    for seat in with_chips:
        held, fresh = holdings[seat], seat not in betting.acted
        if held.bet < betting.level or (contested and fresh):
            raise_to = betting.whole + betting.size
            options = _options(
                held.bet,
                min(held.chips, raise_to + 1),  # All stacks that cover a raise are alike here.
                betting.level,
                betting.whole,
                raise_to if contested and fresh and not betting.capped else None,
                betting.bring_in,
                hand.leeway.free_folds,
            )
            return Turn(hand.turns + 1, seat, options)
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

    betting, play = hand.round, Play(hand.street, seat, option, cause)
    if move not in WAGERS:
        # A short bring-in is no discount for the others.
        return Acted(play, betting.level or betting.bring_in)
    whole = 2 * (option.to - betting.whole) >= betting.size
    caps = whole and betting.wagers >= hand.rules.raises and len(hand.live) > 2
    return Acted(play, option.to, whole, caps)


def terms(hand: Hand, street: Street) -> tuple[int, int]:
    """Return a street's bet, and the bring-in that opens it or zero."""
    rules = hand.rules
    if street is Street.THIRD:
        return rules.small_bet, rules.bring_in
    return rules.small_bet if street is Street.FOURTH else rules.big_bet, 0


@lru_cache(maxsize=4096)
def _options(
    bet: int,
    chips: int,
    level: int,
    whole: int,
    raise_to: int | None,
    bring_in: int,
    free_folds: bool,
) -> tuple[Option, ...]:
    def priced(move: Move, to: int) -> Option:
        cost = min(to - bet, chips)
        return Option(move, cost, bet + cost, all_in=cost == chips)

    if bring_in and not level:
        stay = priced(Move.BRING_IN, bring_in)
    else:
        stay = priced(Move.CALL if bet < level else Move.CHECK, level)
    options = [stay]
    if raise_to and not stay.all_in:
        if (level or bring_in) > whole:
            options.append(priced(Move.COMPLETE, raise_to))
        else:
            options.append(priced(Move.RAISE if level else Move.BET, raise_to))
    if stay.move is Move.CALL or (stay.move is Move.CHECK and free_folds):
        options.append(Option(Move.FOLD, to=bet))
    return tuple(options)
