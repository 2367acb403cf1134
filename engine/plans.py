"""Moves in advance. A plan lasts until the street ends, it is taken back, or it no longer fits."""

from engine import commands as cmd
from engine import errors
from engine.events import Planned
from engine.facts import Intent, Move, Phase, Turn
from engine.state import Table


def price(table: Table, seat: int) -> int | None:
    """Return what a call would cost a seat now, or None if it will have no more turns."""
    hand = table.hand
    if hand is None or table.phase is not Phase.HAND or hand.tabled or seat not in hand.live:
        return None
    held, highest = hand.holdings[seat], hand.round.level or hand.round.bring_in
    return min(held.chips, max(0, highest - held.bet)) if held.chips else None


def make(table: Table, command: cmd.PlanAhead) -> Planned:
    seat, hand = table.seat_in_play(command.player), table.hand
    if table.seats[seat].away:
        raise errors.Away
    cost = price(table, seat)
    if hand is None or cost is None:
        raise errors.NothingToPlan
    if (command.hand, command.street) != (table.hand_number, hand.street):
        raise errors.NothingToPlan
    fits = {Intent.CHECK: not cost, Intent.CALL: 0 < cost == command.price}
    if command.intent and not fits.get(command.intent, True):
        raise errors.PriceChanged
    return Planned(seat, command.intent, hand.holdings[seat].bet + cost)


def standing(table: Table, seat: int) -> Intent | None:
    """Return a seat's plan, unless the betting has made it void."""
    for plan in table.plans:
        if plan.seat == seat and table.hand and (cost := price(table, seat)) is not None:
            same_bet = table.hand.holdings[seat].bet + cost == plan.to
            fits = {Intent.CHECK: not cost, Intent.CALL: bool(cost) and same_bet}
            return plan.intent if fits.get(plan.intent, True) else None
    return None


def move(table: Table, turn: Turn) -> Move | None:
    intent = standing(table, turn.seat)
    if intent is Intent.CHECK_OR_FOLD:
        return turn.default.move
    return turn.options[0].move if intent else None
