"""**Hint** during a hand, and **Review** after a solo match."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from ai import coach
from bot.chat.api.drawing_pool import drawn
from bot.chat.buttons import Action, button
from bot.chat.features.playing import own_view
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens.controls import moves
from bot.chat.screens.message import Note, lines
from bot.chat.screens.private import suits
from engine.cards import Card, Suit
from engine.facts import WAGERS, Move, Option, Phase
from engine.views import SeatView
from render.pictures.board import draw_board
from render.text import grammar, hand_names, poker_terms

_DECISIONS = 5
_SOMETIMES = 0.15


async def hint(request: Request) -> Note:
    _, view = await own_view(request)
    if not view.table.settings.coached:
        raise Problem("Hints are off here. A host can allow them for all, before the deal.")
    if not view.seat.live or view.hand.awards or view.table.phase is not Phase.HAND:
        raise Problem("You are not in a hand just now. Ask again after the next deal.")
    if view.seat.tabled:
        raise Problem("There is nothing left to decide. The board shows everyone's chance.")
    advice = await asyncio.to_thread(coach.advise, view)
    outs = [_outs(group, request.preferences.words_only) for group in coach.outs(view)]
    text = lines(f"**{hand_names.own_hand(view)}**", *outs, *_numbers(view, advice))
    if not advice.moves:
        return Note(lines(text, "Ask on your turn for what expert would do."))
    # The hint pushes the board off a phone's screen, so it brings the moves with it.
    return Note(lines(text, _verdict(view, advice)), rows=[moves(request.row.id, view.hand.turn)])


async def review(request: Request) -> Note:
    scene = await request.scene()
    if scene.view.phase is not Phase.OVER or not scene.view.seat_of(request.player):
        raise Problem("A review is for whoever played the match. Try `/stud solo` yourself.")
    decisions = await request.desk.archive.decisions(scene.row, request.player)
    slips = await asyncio.to_thread(coach.review, decisions, _DECISIONS)
    if not slips:
        count = grammar.counted(len(decisions), "decision")
        return Note(f"In {count} you did nothing that expert would seldom do.")

    number = min(max(1, request.number), len(slips))
    view, made, advice = slips[number - 1]
    where = f"Hand {view.hand.number}, {poker_terms.street_name(view.hand.street).lower()}"
    text = lines(
        f"**Review {number} of {len(slips)} · {where}**",
        f"{hand_names.own_hand(view)}: you chose **{poker_terms.button_label(made)}**.",
        *_numbers(view, advice),
        _verdict(view, advice),
    )
    back, on = (
        request.press(Action.REVIEW_BACK, number - 1),
        request.press(Action.REVIEW_ON, number + 1),
    )
    turning = [
        button(back, "Previous", enabled=number > 1),
        button(on, "Next", enabled=number < len(slips)),
    ]
    colours = suits(request.preferences)
    picture = await drawn(draw_board, view.table, scene.names, view, None, colours)
    return Note(text, picture, [turning])


def _outs(group: coach.Outs, in_words: bool) -> str:
    kind = "the low" if group.makes is None else group.makes.name.lower().replace("_", " ")
    article = "" if kind.startswith(("t", "four", "five")) else "a "
    live = [card for card in group.cards if card not in group.dead]
    dead = [card for card in group.cards if card in group.dead]
    if in_words:  # A screen reader does not say that something is struck through.
        listed = ", ".join(_by_rank(live, poker_terms.card_name)) or "none"
        listed += f". Dead: {poker_terms.card_names(dead)}." if dead else "."
    else:
        listed = " ".join(
            [
                *_by_rank(live, poker_terms.card_sign),
                *(f"~~{poker_terms.card_sign(c)}~~" for c in dead),
            ]
        )
    return f"Outs for {article}{kind}, {len(live)} live: {listed}"


def _by_rank(cards: Iterable[Card], name: Callable[[Card], str]) -> Iterator[str]:
    for rank, group in groupby(sorted(cards), key=lambda card: card.rank):
        same = list(group)
        yield from [poker_terms.plural(rank)] if len(same) == len(Suit) else map(name, same)


def _numbers(view: SeatView, advice: coach.Advice) -> list[str]:
    boards, share = "boards" if view.rivals[1:] else "board", poker_terms.percent(advice.share)
    chance = "share of the pot" if view.hand.variant.rankings[1:] else "chance"
    said = [f"Your {chance} is about {share}: an estimate, against the {boards} showing."]
    if advice.moves and (call := _call(view)):
        price = f"It costs {call:,} to win {view.pot_within_reach:,}"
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
    return poker_terms.button_label(option).lower().replace("all in", "go all in for")


def _call(view: SeatView) -> int:
    return view.hand.turn.to_call if view.hand.turn else 0


def _price(view: SeatView) -> float:
    return _call(view) / (view.pot_within_reach + _call(view) or 1)
