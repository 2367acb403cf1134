"""The deck's generator is the deck's alone."""

from engine.events import HandStarted
from tests.bot.ledger import Ledger


async def test_what_computer_seats_draw_does_not_change_the_next_deck(club, tmp_path):
    ledger, decks = Ledger(tmp_path / "club.db"), []
    for level in ("classic", "expert"):
        club.shoe.seed(7)
        await club.say(club.ann, "solo", hands=2, opponents=2, level=level)
        (table_id,) = {table_id for table_id, _ in ledger.new_states()}
        await club.stay()
        decks.append([e.deck for e in ledger.events(table_id) if isinstance(e, HandStarted)])
        list(ledger.new_states())
    assert len(decks[0]) == 2
    assert decks[0] == decks[1]
