"""Stacks the deck so that the engine deals what a record says was dealt."""

from engine.cards import DECK, Card, Cards
from engine.phh.read import Action, Record

Known = list[Card | None]


def stack(record: Record) -> tuple[Cards, frozenset[Card]]:
    """Return the deck, and the spare cards in it that stand in for those nobody saw."""
    hands, common = _dealt(record)
    order = [hand[i] for i in range(7) for hand in hands if i < len(hand)] + common
    spare = [card for card in DECK if card not in order]
    # Past 52 the record is wrong, and the replay will say at which action.
    top = [card or spare.pop() for card in order if card or spare]
    return (*top, *spare), frozenset(top) - set(order)


def _dealt(record: Record) -> tuple[list[Known], Known]:
    """Return each seat's cards and the common cards, filled in from what was later shown."""
    hands: list[Known] = [[] for _ in record.stacks]
    common: Known = []
    seen: dict[Card, Action] = {}

    def note(card: Card | None, action: Action) -> None:
        if card in seen:
            raise action.refused(f"{card} is dealt twice, first in action {seen[card].number}")
        if card:
            seen[card] = action

    for action in record.actions:
        cards = action.cards or ()
        if action.verb != "sm":
            for card in cards:
                note(card, action)
            (common if action.verb == "db" else hands[action.seat]).extend(cards)
            continue
        held = hands[action.seat]
        if len(cards) > len(held) + len(common) or len(set(filter(None, cards))) < sum(
            map(bool, cards)
        ):
            raise action.refused(f"those are not the {len(held)} cards dealt to p{action.seat + 1}")
        for place, card in enumerate(cards):
            if card and card not in held and card not in common:
                note(card, action)
                if None not in held:
                    raise action.refused(f"{card} was never dealt to p{action.seat + 1}")
                held[place if held[place : place + 1] == [None] else held.index(None)] = card
    return hands, common
