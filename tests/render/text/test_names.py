from msgspec.structs import replace

from engine import commands as cmd
from render.text.names import seat_names
from tests.poker import Game


def with_computers(count):
    return Game().do(*(cmd.AddComputer("ann") for _ in range(count)))


def test_a_computer_keeps_its_name_when_another_goes():
    view = with_computers(3).view
    assert seat_names(view, {"ann": "Ann"}) == ["Ann", "Anchor", "Badger", "Comet"]
    ann, _, *others = view.seats
    moved_up = (replace(seat, number=seat.number - 1) for seat in others)
    assert seat_names(replace(view, seats=(ann, *moved_up)), {})[1:] == ["Badger", "Comet"]


def test_a_person_with_a_computers_name_is_the_one_who_is_marked():
    assert seat_names(with_computers(2).view, {"ann": "anchor"}) == [
        "anchor (1)",
        "Anchor",
        "Badger",
    ]


def test_computers_past_the_eighth_have_names_of_their_own():
    view = with_computers(3).view
    ids = "ann", "computer-1", "computer-9", "computer-18"
    seats = tuple(replace(seat, player=id_) for seat, id_ in zip(view.seats, ids, strict=True))
    assert seat_names(replace(view, seats=seats), {})[1:] == ["Anchor", "Anchor 2", "Badger 3"]
