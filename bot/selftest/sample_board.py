"""A board that needs no table, for the doctor and the self-test."""

from engine import commands as cmd
from engine.cards import DECK
from engine.evolve import replay
from engine.rules import PlayerId, Settings
from engine.table import decide
from engine.views import public_view
from render.paint.canvas import Picture
from render.pictures.board import draw_board
from render.text.names import seat_names


def sample_board() -> Picture:
    host = PlayerId("host")
    events = decide(None, cmd.Open(host, Settings()), 0)
    for command in (cmd.AddComputer(host), cmd.Start(host, DECK)):
        events += decide(replay(events), command, 0)
    view = public_view(replay(events))
    return draw_board(view, seat_names(view, {}))
