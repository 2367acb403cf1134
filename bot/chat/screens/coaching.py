"""What a hint and a review say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from ai import coach
from bot.chat.api.drawing_pool import drawn
from bot.chat.screens import controls
from bot.chat.screens.buttons import Control
from bot.chat.screens.message import Message, lines
from bot.tables import Scene
from engine.cards import Card, Suit
from engine.facts import BIG, WAGERS, Move, Option
from engine.ranking import Category
from engine.views import SeatView
from render.paint.theme import Suits
from render.pictures.board import draw_board
from render.text import hand_names, poker_terms
from render.text.grammar import counted, figure

REVIEW_BACK = Control("review-back", "Previous")
REVIEW_ON = Control("review-on", "Next")

_SOMETIMES = 0.15
_DRAWS = {
    None: "the low",
    Category.HIGH_CARD: "a high card",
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
_DEEDS = {
    Move.BRING_IN: "bring in {cost}",
    Move.CHECK: "check",
    Move.CALL: "call {cost}",
    Move.COMPLETE: "complete to {to}",
    Move.BET: "bet {to}",
    Move.RAISE: "raise to {to}",
    Move.FOLD: "fold",
}


def hint(table_id: str, view: SeatView, advice: coach.Advice, in_words: bool) -> Message:
    outs = [_outs(group, in_words) for group in coach.outs(view)]
    text = lines(f"**{hand_names.own_hand(view)}**", *outs, *_numbers(view, advice))
    if not advice.moves:
        return Message(lines(text, "Ask on your turn for what expert would do."))
    # The hint pushes the board off a phone's screen, so it brings the moves with it.
    moves = controls.moves(table_id, view.hand.turn)
    return Message(lines(text, _verdict(view, advice)), rows=[moves])


def old_hint(hint: Message, view: SeatView) -> Message:
    """Return what a hint becomes once the table has moved on: dated, and with no buttons."""
    when = f"hand {view.hand.number}, {poker_terms.street_phrase(view.hand.street)}"
    return Message(lines(hint.text, f"-# That hint was for {when}."), partial=True)


def nothing_to_review(decisions: int) -> Message:
    count = counted(decisions, "decision")
    return Message(f"In {count} you did nothing that expert would seldom do.")


async def review(scene: Scene, slips: Sequence[coach.Slip], number: int, suits: Suits) -> Message:
    """Show one of the slips, counting from 1."""
    view, made, advice = slips[number - 1]
    where = f"Hand {view.hand.number}, {poker_terms.street_phrase(view.hand.street)}"
    text = lines(
        f"**Review {number} of {len(slips)} · {where}**",
        f"{hand_names.own_hand(view)}: you chose **{poker_terms.button_label(made)}**.",
        *_numbers(view, advice),
        _verdict(view, advice),
    )
    turning = [
        REVIEW_BACK.button(scene.row.id, number - 1, enabled=number > 1),
        REVIEW_ON.button(scene.row.id, number + 1, enabled=number < len(slips)),
    ]
    picture = await drawn(draw_board, view.table, scene.names, view, None, suits)
    return Message(text, picture, [turning])


def _outs(group: coach.Outs, in_words: bool) -> str:
    live = [card for card in group.cards if card not in group.dead]
    dead = [card for card in group.cards if card in group.dead]
    if in_words:  # A screen reader does not say that something is struck through.
        listed = ", ".join(_by_rank(live, poker_terms.card_name)) or "none"
        listed += f". Dead: {poker_terms.card_names(dead)}." if dead else "."
    else:
        struck = [f"~~{poker_terms.card_sign(card)}~~" for card in dead]
        listed = " ".join([*_by_rank(live, poker_terms.card_sign), *struck])
    return f"Outs for {_DRAWS[group.makes]}, {len(live)} live: {listed}"


def _by_rank(cards: Iterable[Card], name: Callable[[Card], str]) -> Iterator[str]:
    for rank, group in groupby(sorted(cards), key=lambda card: card.rank):
        same = list(group)
        yield from [poker_terms.plural(rank)] if len(same) == len(Suit) else map(name, same)


def _numbers(view: SeatView, advice: coach.Advice) -> list[str]:
    boards, share = "boards" if view.rivals[1:] else "board", poker_terms.percent(advice.share)
    chance = "share of the pot" if view.hand.variant.rankings[1:] else "chance"
    said = [f"Your {chance} is about {share}: an estimate, against the {boards} showing."]
    if advice.moves and (call := _call(view)):
        price = f"It costs {figure(call)} to win {figure(view.pot_within_reach)}"
        said.append(f"{price}, so you need {_price(view):.0%} to break even.")
    return said


def _verdict(view: SeatView, advice: coach.Advice) -> str:
    """Say in two sentences what the expert would do, and what the numbers have to do with it."""
    (best, _), *others = advice.moves
    also = "".join(f", or sometimes {_deed(o)}" for o, odds in others[:1] if odds > _SOMETIMES)
    pays, favourite = advice.share >= _price(view), advice.share > 1 / (len(view.rivals) + 1)
    if best.move in WAGERS:
        why = "You win more than your share" if favourite else "A bet may make better hands fold"
    elif best.move is Move.BRING_IN:
        why = "That much is forced, and more can wait"
    elif best.move is Move.CHECK:
        why = "Betting first gains little here" if favourite else "Your hand is not worth a bet"
    elif best.move is Move.CALL:
        why = "The price is good enough" if pays else "It is a loose call, but the pot may grow"
    elif pays and view.hand.wagers:
        why = "Those who bet hold better than the estimate assumes, and more bets may come"
    elif pays:
        why = "This call is cheap, but staying to the end would cost far more"
    else:
        why = "The price is more than your chance is worth"
    return f"Expert would **{_deed(best)}**{also}. {why}."


def _deed(option: Option) -> str:
    phrase = "go all in for {cost}" if option.all_in else _DEEDS[BIG.get(option.move, option.move)]
    return phrase.format(cost=figure(option.cost), to=figure(option.to))


def _call(view: SeatView) -> int:
    return view.hand.turn.to_call if view.hand.turn else 0


def _price(view: SeatView) -> float:
    return _call(view) / (view.pot_within_reach + _call(view) or 1)
