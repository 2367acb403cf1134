"""Reads hands as people type them, for `doorcard odds`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ai.odds.equity import Deal, Holding
from engine.cards import DECK, Card, Rank, parse_cards
from engine.rules import MIN_SEATS
from engine.variants import Variant

_SUITS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f")
_TOKEN = re.compile(r"\?\??|(?:10|[2-9tjqka])[cdhs]|[^\s,;()\[\]]{1,3}")
_DOWN_FIRST, _UP_CARDS = 2, 4


class BadCards(Exception):
    pass


def read_cards(text: str) -> list[Card | None]:
    """Read "5s 9d", "5S9D", "10♥" and the like. None is a card that is not known."""
    cards: list[Card | None] = []
    for token in _TOKEN.findall(unicodedata.normalize("NFKC", text).lower().translate(_SUITS)):
        try:
            known = not token.startswith("?")
            cards.append(parse_cards(token.replace("10", "t").capitalize())[0] if known else None)
        except ValueError:
            raise BadCards(f"{token!r} in {text!r} is not a card.") from None
    return cards


def read_deal(variant: Variant, hands: Sequence[str], dead: str = "", wild: str = "") -> Deal:
    if not MIN_SEATS <= len(hands) <= variant.seats:
        raise BadCards(
            f"{variant.name} takes {MIN_SEATS} to {variant.seats} hands, not {len(hands)}."
        )
    dealt, gone = [read_cards(hand) for hand in hands], read_cards(dead)
    known = Counter(card for cards in (*dealt, gone) for card in cards if card)
    if repeated := [repr(card) for card, count in known.items() if count > 1]:
        raise BadCards(f"{', '.join(repeated)} cannot be dealt twice.")
    holdings = [_holding(variant, cards, text) for cards, text in zip(dealt, hands, strict=True)]

    def shortfall(common: bool) -> int:
        needed = sum(h.up_to_come + h.down_to_come - common for h in holdings) + common
        if any(holding.up_to_come for holding in holdings):  # Each may earn an extra card.
            needed += sum(card.rank is variant.bonus and card not in known for card in DECK)
        return needed + len(gone) - sum(map(bool, gone)) + len(known) - len(DECK)

    common = shortfall(False) > 0
    if common and (shortfall(True) > 0 or max(map(len, dealt)) > _DOWN_FIRST + _UP_CARDS):
        raise BadCards("The deck has too few cards left to finish these hands.")
    if common:
        holdings = [h._replace(down_to_come=h.down_to_come - 1) for h in holdings]

    ups = [(place, i, c) for i, cards in enumerate(dealt) for place, c in enumerate(cards[2:6])]
    last = max(ups, key=lambda up: up[:2])[2] if ups else None
    follower = _follower(variant, wild)
    awaited = follower is None and last is not None and last.rank is variant.leader
    return Deal(variant, holdings, tuple(filter(None, gone)), follower, awaited, common)


def _holding(variant: Variant, cards: list[Card | None], text: str) -> Holding:
    down, rest, owed = cards[:_DOWN_FIRST], cards[_DOWN_FIRST:], _DOWN_FIRST + 1
    ups: list[Card | None] = []
    while rest and len(ups) < _UP_CARDS:
        card = rest.pop(0)
        ups.append(card)
        if card and card.rank is variant.bonus:
            down, rest, owed = down + rest[:1], rest[1:], owed + 1
    down += rest
    if len(down) > owed:
        raise BadCards(f"{text!r} has more cards than a hand of {variant.name} can.")
    up, seen = tuple(filter(None, ups)), tuple(filter(None, down))
    if variant.leader:  # An up card that came unseen cannot change what is wild now.
        return Holding(up, seen, _UP_CARDS - len(ups), owed - len(seen) + len(ups) - len(up))
    return Holding(up, seen, _UP_CARDS - len(up), owed - len(seen))


def _follower(variant: Variant, wild: str) -> Rank | None:
    if not wild:
        return None
    if variant.leader is None:
        raise BadCards(f"--wild is for Follow the Queen, and no rank follows in {variant.name}.")
    try:
        (card,) = read_cards(f"{wild.strip()}s")
        if card is None:
            raise ValueError
    except (BadCards, ValueError):
        raise BadCards(f"--wild {wild!r} is not a rank from 2 to 10, J, K or A.") from None
    return None if card.rank is variant.leader else card.rank
