"""What a table agrees on before it deals. All of it is saved with the table, by value."""

from typing import NewType

from msgspec import Struct

from engine.variants import STUD, VARIANTS, Variant

PlayerId = NewType("PlayerId", str)

MIN_SEATS = 2
MAX_SEATS = 8
MAX_HANDS = 200
PATIENCE = 48 * 60 * 60  # Seconds that a table waits for its people before it closes.
REMINDER = 10  # Seconds into a turn at which its player is reminded.


class Rules(Struct, frozen=True):
    """How one hand is dealt and bet."""

    game: str = STUD.key
    ante: int = 1
    bring_in: int = 4
    small_bet: int = 10
    big_bet: int = 20
    raises: int = 3

    def __post_init__(self) -> None:
        if self.game not in VARIANTS:
            raise ValueError(f"There is no game called {self.game}.")
        if self.ante < 0 or not 0 < self.bring_in < self.small_bet <= self.big_bet:
            raise ValueError("Stakes need 0 <= ante and 0 < bring-in < small bet <= big bet.")

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]


class Settings(Struct, frozen=True):
    """How a match is run."""

    rules: Rules = Rules()
    stack: int = 600
    hands: int = 10
    seats: int = MAX_SEATS
    clock: int | None = 60  # Seconds for a turn, or None for as long as it takes.
    solo: bool = False
    invited: tuple[PlayerId, ...] = ()  # Each has a seat held for them.
    invite_only: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.hands <= MAX_HANDS:
            raise ValueError(f"A match has 1 to {MAX_HANDS} hands.")
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise ValueError(f"A table has {MIN_SEATS} to {MAX_SEATS} seats.")
        if self.stack < 1:
            raise ValueError("A stack needs at least one chip.")


class Leeway(Struct, frozen=True):
    """What a written record of a hand may hold and a live table may not.

    No setting or command carries one, so only code that deals a hand directly can ask for it.
    A card that nobody saw is dealt as any unused card; these say what it must not decide.
    """

    free_folds: bool = False
    mucks: frozenset[int] = frozenset()  # Seats that give up at the showdown without showing.
    openers: tuple[tuple[int, int], ...] = ()  # (street, seat) where the record says who began.
