"""The ways a table says no. Each carries the facts, and the chat layer finds the words."""

from dataclasses import dataclass


class Refusal(Exception):
    """A request that the rules turn down. Nothing has changed, and nothing is broken."""


class TableOver(Refusal):
    pass


class AlreadyDealt(Refusal):
    pass


class AlreadySeated(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotInvited(Refusal):
    pass


class NotHost(Refusal):
    pass


class TooFewSeats(Refusal):
    pass


@dataclass
class TableFull(Refusal):
    held: int  # How many of its seats are reserved and empty.


@dataclass
class NoRoom(Refusal):
    wanted: int
    free: int


@dataclass
class Impossible(Refusal):
    reason: str


class NotDealt(Refusal):
    pass


class Removed(Refusal):
    pass


class Paused(Refusal):
    pass


class Away(Refusal):
    pass


class NoRebuy(Refusal):
    pass


class StillHasChips(Refusal):
    pass


class NothingToShow(Refusal):
    pass


class PriceChanged(Refusal):
    pass


class NothingToPlan(Refusal):
    pass


class StaleTurn(Refusal):
    pass


@dataclass
class OutOfTurn(Refusal):
    waiting_for: int


@dataclass
class NotOffered(Refusal):
    what: str  # A move or a game.


class NotDue(Refusal):
    """A timer's command came early, or after the table had moved on."""
