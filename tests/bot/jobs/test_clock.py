"""The turn clock, the mention, and what neither may do while the bot or Discord is down."""

import pytest

from bot.tables import due
from engine.rules import SHORT_CLOCK
from tests.bot.club import alt, answer, labels
from tests.poker import FLUSH, PAIR, QUADS


def mentions(club):
    return [[user.name for user in m.mentions] for m in club.public if m.mentions]


def seconds_left(club):
    deadline = int(club.board.content.split("<t:")[1].split(":")[0])
    return deadline - round(club.env.now().timestamp())


async def test_the_clock_brings_in_then_folds_then_checks(club):
    await club.deal(QUADS, FLUSH, PAIR)
    await club.env.advance_time(89)
    assert "**Ann to act**: bring in for 4. Their time bank runs out" in club.board.content
    await club.env.advance_time(91.5)
    assert "Ann brings in for 4 (out of time), Bob folds (out of time)." in club.board.content
    await club.play("Call")
    assert "Ann checks (away)." in club.board.content


@pytest.mark.parametrize(("clock", "bank"), [(30, 30), (120, 30), (24 * 3600, 0)])
async def test_the_host_chooses_the_clock(club, clock, bank):
    await club.deal(QUADS, FLUSH, clock=clock)
    await club.env.advance_time(clock + bank - 1)
    assert club.to_act is club.ann
    await club.env.advance_time(2)
    assert club.to_act is club.bob


async def test_a_slow_player_gets_one_mention_which_goes_when_they_move(club):
    await club.deal(QUADS, FLUSH)
    await club.env.advance_time(1)
    await club.play("Bring in")
    assert mentions(club) == []
    await club.env.advance_time(10.5)
    assert mentions(club) == [["Bob"]]
    await club.restart()
    await club.env.advance_time(40)
    assert mentions(club) == [["Bob"]]
    await club.play("Call")
    assert mentions(club) == []


async def test_a_restart_keeps_the_cards_and_the_turn_with_a_fresh_clock_and_old_buttons(club):
    await club.deal(QUADS, FLUSH)
    await club.play("Bring in")
    old = club.board
    await club.restart(downtime=3600)

    assert (club.board.id, alt(club.board), seconds_left(club)) == (old.id, alt(old), 60)
    assert "king of hearts" in alt(answer(await club.tap(club.bob, "My cards", old)))
    await club.tap(club.bob, "Call 4", old)
    await club.stay(until="Hand 2")
    assert any("Ann shows: Four aces." in message.content for message in club.public)


async def outage(club, seconds):
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.advance_time(seconds)
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_resumed", 0)
    await club.env.settle()


async def test_a_gateway_outage_folds_nobody(club):
    await club.deal(QUADS, FLUSH)
    await club.play("Bring in")
    await outage(club, 600)
    assert (club.to_act, seconds_left(club)) == (club.bob, 60)


async def test_a_slow_game_gets_back_only_what_an_outage_took(club):
    await club.deal(QUADS, FLUSH, clock=24 * 3600)
    await club.env.advance_time(20 * 3600)
    await outage(club, 30)
    edits = len(club.requests("PATCH"))
    await club.env.advance_time(4 * 3600 - 31)
    assert len(club.requests("PATCH")) == edits
    await club.env.advance_time(1)
    assert (club.to_act, seconds_left(club)) == (club.ann, SHORT_CLOCK)
    await club.env.advance_time(SHORT_CLOCK + 1)
    assert club.to_act is club.bob


async def test_days_of_downtime_do_not_close_a_table_on_whoever_is_to_act(club):
    await club.deal(QUADS, FLUSH)
    await club.restart(downtime=3 * 24 * 3600)
    assert (club.to_act, seconds_left(club)) == (club.ann, 60)


async def test_nobody_times_out_on_a_board_that_never_arrived(club):
    await club.deal(QUADS, FLUSH)
    await club.play("Bring in")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=6)
    await club.play("Call")
    await club.env.advance_time(100)
    assert "Third street" in club.board.content

    await club.env.advance_time(27)
    assert "Fourth street" in club.board.content
    assert "out of time" not in club.board.content
    assert seconds_left(club) > 50


@pytest.mark.parametrize("pace", [10])
async def test_a_run_out_is_shown_a_beat_apart_even_across_a_restart(club, pace):
    await club.deal(QUADS, FLUSH, clock=120)
    while not any(label.startswith("All in") for label in labels(club.board)):
        await club.play(labels(club.board)[1])
    await club.play("All in", "All in")
    assert "fourth street" in answer(await club.tap(club.bob, "My cards")).content

    for heading in ("Fourth street", "Fifth street", "Sixth street", "Seventh street", "Showdown"):
        assert heading in club.public[-1].content
        await club.restart()
        await club.env.advance_time(due.BEAT * pace)
    await club.env.advance_time((due.RESULT - due.BEAT) * pace)
    assert "wins the match" in club.public[-1].content
