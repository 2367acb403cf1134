"""Reads the `--game` option."""

from bot.config import CannotStart
from engine.variants import VARIANTS, Variant


def find_variant(game: str) -> Variant:
    if game.lower() not in VARIANTS:
        raise CannotStart(f"There is no game called {game!r}.", f"Use {', '.join(VARIANTS)}.")
    return VARIANTS[game.lower()]
