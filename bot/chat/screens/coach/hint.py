"""What a hint says. It must fit a phone's screen, so the move comes first and the outs last."""

from collections.abc import Callable, Iterator
from itertools import groupby

from ai import coach
from bot.chat.screens import controls
from bot.chat.screens.coach import verdict
from bot.chat.screens.message import Message, lines, spoken_names
from bot.tables import Scene
from engine.cards import Card, Rank, Suit
from engine.ranking import Category, low_rank
from engine.views import SeatView
from render.text import hand_names, poker_terms

_HIGH_DRAWS = 2  # The most that are listed.
_DRAWS = {
    None: "the low",
    Category.HIGH_CARD: "the spade, on the last card",
    Category.PAIR: "a pair",
    Category.TWO_PAIR: "two pair",
    Category.THREE_OF_A_KIND: "three of a kind",
    Category.STRAIGHT: "a straight",
    Category.FLUSH: "a flush",
    Category.FULL_HOUSE: "a full house",
    Category.FOUR_OF_A_KIND: "four of a kind",
    Category.STRAIGHT_FLUSH: "a straight flush",
    Category.FIVE_OF_A_KIND: "five of a kind",
}


def hint(scene: Scene, view: SeatView, advice: coach.Advice, in_words: bool) -> Message:
    hand = f"**{hand_names.own_hand(view)}**"
    outs = [f"-# {_outs(view, group, in_words)}" for group in _worth_listing(view)]
    if not advice.moves:
        ask_again = "Ask on your turn for the best move."
        return Message(lines(hand, verdict.chance(view, advice), ask_again, *outs))
    said = verdict.verdict(view, advice, spoken_names(scene))
    # The hint pushes the board off a phone's screen, so it brings the moves with it.
    return Message(lines(hand, said, *outs), rows=[controls.moves(scene.row.id, view.hand.turn)])


def old_hint(hint: Message, view: SeatView) -> Message:
    """Return what a hint becomes once the table has moved on: dated, and with no buttons."""
    when = f"hand {view.hand.number}, {poker_terms.street_phrase(view.hand.street)}"
    return Message(lines(hint.text, f"-# That hint was for {when}."), partial=True)


def _worth_listing(view: SeatView) -> list[coach.Outs]:
    """Leave out a low half that is far off, and all but the likelier and better high draws."""
    groups = coach.outs(view)
    lows = {card.rank for card in view.cards if low_rank(card) <= Rank.EIGHT}
    if len(lows) < 3 and not view.hand.variant.lowball:
        groups = [group for group in groups if group.makes is not None]
    highs = [group for group in groups if group.makes and not group.in_the_hole]
    minor = sorted(highs, key=lambda group: -len(group.live) * (group.makes or 0))[_HIGH_DRAWS:]
    return [group for group in groups if group not in minor]


def _outs(view: SeatView, group: coach.Outs, in_words: bool) -> str:
    dead = [card for card in group.cards if card in group.dead]
    if in_words:  # A screen reader does not say that something is struck through.
        live = _by_rank(view, group, poker_terms.plural, poker_terms.card_name)
        listed = ", ".join(live) or "none"
        listed += f". Dead: {poker_terms.card_names(dead)}." if dead else "."
    else:
        live = _by_rank(view, group, poker_terms.rank_sign, poker_terms.card_sign)
        listed = " ".join([*live, *(f"~~{poker_terms.card_sign(card)}~~" for card in dead)])
    return f"Outs for {_DRAWS[group.makes]}, {len(group.live)} live: {listed}"


def _by_rank(
    view: SeatView, group: coach.Outs, rank: Callable[[Rank], str], card: Callable[[Card], str]
) -> Iterator[str]:
    """Name the live outs, giving only the rank where any suit will do."""
    if group.in_the_hole and len(group.live) > 3:
        yield f"{card(group.live[0])} or higher"
        return
    live = sorted(group.live, key=low_rank if group.makes is None else lambda out: out.rank)
    for same, cards in groupby(live, key=lambda out: out.rank):
        any_suit = all(Card(same, suit) in (*group.cards, *view.cards) for suit in Suit)
        yield from [rank(same)] if any_suit else map(card, cards)
