"""Hand histories in PHH, the Poker Hand History format: reading, replaying and writing them."""

from engine.variants import HI_LO, RAZZ, STUD

GAMES = {"F7S": STUD, "F7S/8": HI_LO, "FR": RAZZ}
CODES = {variant.key: code for code, variant in GAMES.items()}


class BadRecord(Exception):
    """A record cannot be read, or breaks the rules. The message says where and why."""
