"""What a seat would like to do, and the nearest move on offer."""

from enum import IntEnum

from engine.facts import BIG, Move, Turn


class Wish(IntEnum):
    YIELD = 0
    STAY = 1
    PUSH = 2


_STAY = (Move.CALL, Move.CHECK, Move.BRING_IN)
_MOVES = {Wish.YIELD: (), Wish.STAY: _STAY, Wish.PUSH: (*BIG, *BIG.values(), *_STAY)}


def nearest(turn: Turn, wish: Wish) -> Move:
    return (turn.find(*_MOVES[wish]) or turn.default).move
