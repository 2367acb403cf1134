"""Drawing and encoding an 8-seat board and turn, beside Pillow only saving it as a default PNG."""

import statistics
import time
from collections.abc import Callable, Iterator
from io import BytesIO
from random import Random

from PIL import Image

from engine import commands as cmd
from engine.cards import DECK
from engine.evolve import evolve
from engine.facts import Move, Street
from engine.rules import PlayerId, Settings
from engine.state import Table
from engine.table import decide
from engine.views import SeatView, seat_view
from render.pictures.board import draw_board
from render.pictures.turn import draw_turn

BOARDS = 200
NAMES = ["Anchor", "Badger", "Comet", "Dune", "Ember", "Falcon", "Garnet", "Harbour"]


def full_boards(rng: Random) -> Iterator[SeatView]:
    """Yield the fullest board of one deal after another: eight live seats on seventh street."""
    host, *guests = map(PlayerId, NAMES)
    while True:
        deck = tuple(rng.sample(DECK, 52))
        table = after(
            None, cmd.Open(host, Settings()), *map(cmd.Join, guests), cmd.Start(host, deck)
        )
        while table.hand and table.turn and table.hand.street < Street.SEVENTH:
            option = rng.choice([o for o in table.turn.options if o.move is not Move.FOLD])
            player = table.seats[table.turn.seat].player
            table = after(table, cmd.Act(player, table.turn.number, option.move))
        own = seat_view(table, host)
        assert own is not None
        yield own


def after(table: Table | None, *commands: cmd.Command) -> Table:
    for command in commands:
        for event in decide(table, command, 0):
            table = evolve(table, event)
    assert table is not None
    return table


def cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def main() -> None:
    boards = full_boards(Random(0))
    first = cpu_ms(draw_board, next(boards).table, NAMES)
    ours, turns, pillow, sizes = [], [], [], []
    for _ in range(BOARDS):
        own = next(boards)
        view = own.table
        ours.append(cpu_ms(draw_board, view, NAMES))
        turns.append(cpu_ms(draw_turn, own, NAMES))
        png = draw_board(view, NAMES).png
        pillow.append(cpu_ms(Image.open(BytesIO(png)).convert("RGB").save, BytesIO(), "PNG"))
        sizes += len(png), len(draw_turn(own, NAMES).png)
    print(f"The first board, cold       {first:5.1f} ms")
    print(f"Doorcard draws and encodes  {statistics.mean(ours):5.1f} ms")
    print(f"The same for a turn         {statistics.mean(turns):5.1f} ms")
    print(f"Pillow only saves           {statistics.mean(pillow):5.1f} ms")
    print(f"Ratio                       {sum(ours) / sum(pillow):5.2f} (target: 0.4 or less)")
    print(f"Largest picture             {max(sizes) / 1000:5.1f} KB (target: under 100)")


if __name__ == "__main__":
    main()
