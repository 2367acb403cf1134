"""The dealer's side of one hand: antes, cards, who begins, the showdown."""

from engine import betting
from engine.cards import Cards
from engine.events import (
    AntesPosted,
    Dealt,
    HandEvent,
    HandsShown,
    PotsAwarded,
    StreetDealt,
    TurnOpened,
)
from engine.evolve import evolve_hand
from engine.facts import Opening, Shown, Street
from engine.pots import divide, pots, uncalled
from engine.state import Hand


def next_event(hand: Hand) -> HandEvent | None:
    """Return what the dealer does next, or None while a seat is to act or the hand is over."""
    if hand.turn is not None or hand.awards:
        return None
    if hand.opening is None:
        return _antes(hand) or _deal(hand, Street.THIRD)
    if turn := betting.next_turn(hand):
        return TurnOpened(turn)
    if returned := uncalled(hand):
        return returned
    if len(hand.live) > 1:
        if hand.street < Street.SEVENTH:
            return _deal(hand, Street(hand.street + 1))
        if not hand.shown and (shown := _show(hand)):
            return HandsShown(shown)
    return _award(hand)


def run(hand: Hand) -> Hand:
    """Deal on until a seat is to act or the hand is over."""
    while event := next_event(hand):
        hand = evolve_hand(hand, event)
    return hand


def _antes(hand: Hand) -> AntesPosted | None:
    if not hand.rules.ante or any(held.paid for held in hand.holdings):
        return None
    return AntesPosted(tuple(min(hand.rules.ante, held.chips) for held in hand.holdings))


def _deal(hand: Hand, street: Street) -> StreetDealt:
    seats, deck = hand.live, hand.deck
    common: Cards = ()
    if street is Street.THIRD:
        # One card at a time, three times round the table.
        threes = [deck[i :: len(seats)][:3] for i in range(len(seats))]
        dealt = [Dealt(s, three[:2], three[2:]) for s, three in zip(seats, threes, strict=True)]
    elif street is not Street.SEVENTH:
        dealt = [Dealt(seat, up=(deck[i],)) for i, seat in enumerate(seats)]
    elif len(deck) >= len(seats):
        dealt = [Dealt(seat, down=(deck[i],)) for i, seat in enumerate(seats)]
    else:
        dealt, common = [Dealt(seat) for seat in seats], deck[:1]

    boards = {cards.seat: hand.holdings[cards.seat].up + cards.up for cards in dealt}
    opening = _opening(hand, street, boards)
    return StreetDealt(street, tuple(dealt), common, opening, *betting.terms(hand, street))


def _opening(hand: Hand, street: Street, boards: dict[int, Cards]) -> Opening:
    ranking = hand.rules.variant.ranking
    order = [(ranking(board), max(board), seat) for seat, board in boards.items()]
    order.sort(reverse=street is not Street.THIRD)
    (value, _, seat), (next_value, _, _) = order[:2]
    seat = dict(hand.leeway.openers).get(street, seat)
    with_chips = [other for other in hand.live_from(seat) if hand.holdings[other].chips]
    return Opening(seat, value == next_value, with_chips[0] if len(with_chips) > 1 else None)


def _show(hand: Hand) -> tuple[Shown, ...]:
    assert hand.opening is not None
    order = (hand.round.aggressor, hand.opening.speaker, hand.opening.seat)
    first = next(seat for seat in order if seat is not None)
    shown = []
    for seat in hand.live_from(first):
        if seat not in hand.leeway.mucks:
            held = hand.holdings[seat]
            cards = held.down + held.up + hand.common
            shown.append(Shown(seat, held.down, hand.rules.variant.ranking(cards)))
    return tuple(shown)


def _award(hand: Hand) -> PotsAwarded:
    values = {shown.seat: shown.value for shown in hand.shown}
    awards = []
    for pot in pots(hand):
        best = max((values[seat] for seat in pot.seats if seat in values), default=None)
        awards.append(divide(pot.chips, [seat for seat in pot.seats if values.get(seat) == best]))
    return PotsAwarded(tuple(awards))
