"""Which character a computer seat is. It follows from the seat's id and level, and nothing else."""

from enum import StrEnum

from engine.rules import PlayerId


class Character(StrEnum):
    """Each is also a level, and so is saved with tables and never renamed."""

    ROCK = "rock"
    CALLER = "caller"
    BLUFFER = "bluffer"
    MANIAC = "maniac"


MIXED = "mixed"  # The level at which the computers take the characters in turn.


def character_of(player: PlayerId, level: str | None) -> Character | None:
    """Return None for a person, and for a computer at a level that has no character."""
    characters = list(Character)
    if level == MIXED:
        return characters[place_of(player) % len(characters)]
    return Character(level) if level in characters else None


def place_of(player: PlayerId) -> int:
    """Return a computer's place among the computers, from zero: computer-1 is the first."""
    _, _, digits = player.rpartition("-")
    return max(0, int(digits) - 1) if digits.isdecimal() else 0
