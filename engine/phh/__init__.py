"""Hand histories in PHH, the Poker Hand History format: reading, replaying and writing them."""

from engine.errors import Impossible
from engine.variants import HI_LO, RAZZ, STUD

GAMES = {"F7S": STUD, "F7S/8": HI_LO, "FR": RAZZ}
CODES = {variant.key: code for code, variant in GAMES.items()}


class BadRecord(Exception):
    """A record cannot be read, or breaks the rules. The message says where and why."""


class BadStakes(BadRecord):
    """A record's stakes break the rule in `flaw`, which the caller puts into words."""

    def __init__(self, message: str, flaw: Impossible) -> None:
        super().__init__(message)
        self.flaw = flaw
