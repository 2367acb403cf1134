"""What is too large to read is refused with a reason, and nothing that we write is."""

import pytest
from msgspec.structs import replace

from engine import history
from engine.facts import Move, Option
from engine.phh import BadRecord, limits, read
from engine.phh.replay import replay
from engine.phh.write import write
from engine.rules import MAX_CHIPS, MAX_HANDS, MAX_SEATS, Rules
from tests.engine.test_phh import TO_THE_END, phh, results, stacks
from tests.poker import deal

GOOD = phh(f"{TO_THE_END}, p2 sm")
NAMES = ["Ann", "Bob"]

TOO_MUCH = {
    "dotted key": ("a." * 5_000 + "a = 1", "nested over 8 deep"),
    "quoted key": ("'a' . \"b\"." * 5_000 + "a = 1", "nested over 8 deep"),
    "table": (f"[{'a.' * 5_000}a]", "nested over 8 deep"),
    "list": ("a = " + "[\n" * 5_000, "nested over 8 deep"),
    "inline table": ("a = " + "{a = " * 5_000, "nested over 8 deep"),
    "after a backslash": ("a = ['\\', \"\\\\\", " + "[" * 5_000, "nested over 8 deep"),
    **{
        f"number {start}": (f"a = {start}{'1' * 5_000}", "over 4,096 characters")
        for start in ("1", "0x", "0o", "0b", "0.", "1e")
    },
    "underscores": (f"a = {'1_' * 5_000}1", "over 4,096 characters"),
    "exponent": (f"a = 1e{'9' * 50}", "too large an exponent"),
    "escapes": ('a = "' + "\\n" * 400_001 + '"', "400,001 backslashes"),
    "lines": ("\n" * 400_001, "lines, and the limit is 400,000"),
    "entries": (f"a = [{'1,' * 400_001}]", "list entries, and the limit is 400,000"),
    "keys": ("a = 1\n" * 200_001, "keys, tables and lists, and the limit is 200,000"),
    "headings": ("[[a]]\n" * 30_001, "30,001 headings"),
}


@pytest.mark.parametrize(("field", "reason"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_toml_that_would_be_slow_to_parse_is_refused(field, reason):
    with pytest.raises(BadRecord, match=reason):
        read.split(f"{GOOD}\n{field}")


@pytest.mark.parametrize(
    "form", ["# {}", "a = '{}'", 'a = "\\"{}"', "a = '''\n'{}''''", 'a = """\\"""\n{}"""']
)
def test_what_is_in_a_string_or_comment_is_not_measured(form):
    assert stacks(GOOD + "\n" + form.format("[a." * 20 + "1" * 5_000)) == [105, 95]


def test_too_many_hands_are_refused_together():
    with pytest.raises(BadRecord, match="10,001 hands"):
        read.split("".join(f"[{number}]\n" for number in range(10_001)))


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        (["p1 cbr 10"] * 120_001, "120,001 actions"),
        (["p1 sm -"] * 1_001, "over 1,000 actions that are not bets"),
        (["d dh p1 " + "??" * 50], "over 100 characters"),
    ],
)
def test_actions_that_no_hand_has_are_refused(actions, reason):
    with pytest.raises(BadRecord, match=reason):
        read.read(read.split(GOOD)[None] | {"actions": actions})


def raising_war(raises):
    game = deal(ann="(8s 2d) 2c", bob="(Ah Qh) 9h", stack=MAX_CHIPS).play("ann completes")
    game.play(*["bob raises", "ann raises"] * (raises // 2))
    (result,) = results(game.check_down(), "ann")
    return result


def test_an_export_of_thousands_of_raises_replays_with_every_move():
    result = raising_war(5_200)
    states = replay(read.read(read.split(write([result], NAMES))["1"]))
    third, *_, replayed = history.pages(states)
    assert [seat.chips for seat in replayed.view.seats] == [s.chips for s in result.view.seats]
    assert replayed.hand.plays == result.hand.plays
    assert len(third.hand.plays) == 5_202
    assert len(states) < 1_100


@pytest.mark.parametrize("over", [0, 1])
def test_the_writer_stops_where_the_reader_does(over):
    result = raising_war(2)
    written = len(read.split(write([result], NAMES))["1"]["actions"])
    # Every seat rebuys before every hand, and all those chips are bet.
    widest = Option(Move.RAISE, to=MAX_CHIPS * MAX_SEATS * MAX_HANDS)
    more = (replace(result.hand.plays[0], option=widest),) * (limits.MAX_ACTIONS - written + over)
    longest = replace(result, hand=replace(result.hand, plays=more + result.hand.plays))
    text = write([longest], NAMES)
    if over:
        assert text == "# Hand 1 is left out, because it has over 120,000 actions.\n"
    else:
        assert len(text.encode()) < 3_000_000 < limits.MAX_BYTES
        limits.check(text)


def test_a_full_part_of_our_shortest_lines_is_within_the_limits():
    line = '  "p1 cbr 2",\n'
    limits.check(line * (limits.MAX_BYTES // len(line) + MAX_HANDS * 150))


def test_the_largest_stack_can_be_raised_away_at_the_default_stakes():
    assert MAX_CHIPS // Rules().small_bet + limits.MAX_OTHER_ACTIONS <= limits.MAX_ACTIONS
