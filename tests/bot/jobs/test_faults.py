"""When Discord or the file misbehaves, no table gets stuck."""

import sqlite3
from contextlib import closing

from tests.bot.club import answer
from tests.poker import FLUSH, QUADS


def tamper(tmp_path, sql):
    with closing(sqlite3.connect(tmp_path / "club.db")) as db, db:
        return db.execute(sql).fetchall()


async def test_a_deleted_board_is_posted_again_at_the_next_move(club):
    await club.deal(QUADS, FLUSH)
    club.env.backend.delete_message(club.channel.id, club.board.id)
    await club.env.advance_time(90.5)
    assert club.to_act is club.bob


async def test_a_failing_dm_holds_up_nothing_else_and_arrives_later(club):
    club.env.inject_error("POST", f"/channels/{club.bob.user.dm_channel.id}/*", times=3)
    await club.deal(QUADS, FLUSH)
    await club.env.advance_time(14.5)
    await club.play("Bring in", "Call")
    assert (len(club.dms(club.ann)), len(club.dms(club.bob))) == (1, 1)


async def test_a_post_is_repeated_with_the_same_nonce(club):
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=502)
    await club.say(club.ann, "open")
    await club.restart()
    first, second = (request.json["nonce"] for request in club.requests("POST", path))
    assert first == second
    assert len(club.public) == 1


async def test_a_withdrawn_permission_is_not_hammered_and_table_gets_things_going(club):
    await club.deal(QUADS, FLUSH)
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013)
    await club.play("Bring in", "Call")
    tries = len(club.requests("POST", path))
    await club.env.advance_time(300)
    assert len(club.requests("POST", path)) == tries
    await club.say(club.ann, "table")
    assert "Fourth street" in club.board.content
    assert "Time runs out" in club.board.content


async def test_a_table_whose_channel_is_deleted_closes(club, tmp_path):
    await club.deal(QUADS, FLUSH)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.advance_time(11)
    assert tamper(tmp_path, "SELECT status, due_at FROM tables") == [("over", None)]
    assert tamper(tmp_path, "SELECT * FROM outbox") == []


async def test_a_damaged_table_is_frozen_and_frees_its_channel(club, tmp_path, faults):
    await club.deal(QUADS, FLUSH)
    tamper(tmp_path, "UPDATE log SET event = '{' WHERE kind = 'street-dealt'")
    await club.restart()
    assert "is frozen" in faults.pop().getMessage()
    assert "damaged" in answer(await club.tap(club.ann, "Bring in")).content
    await club.say(club.ann, "solo", hands=1)
    await club.stay()
    assert club.channel.threads == []


async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(club, tmp_path, faults):
    await club.deal(QUADS, FLUSH)
    tamper(
        tmp_path, "CREATE TRIGGER f AFTER INSERT ON outbox BEGIN SELECT raise(FAIL, 'full'); END"
    )
    assert "nothing changed" in answer(await club.tap(club.ann, "Bring in")).content
    assert "database failed" in faults.pop().getMessage()
    tamper(tmp_path, "DROP TRIGGER f")
    await club.play("Complete")
    assert "Ann completes to 10." in club.board.content


async def test_a_board_that_a_filter_blocks_goes_out_without_names_or_picture(club):
    await club.deal(QUADS, FLUSH)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=400, code=200000)
    await club.play("Bring in", "Call")
    assert "**Seat 1 to act**" in club.board.content
    assert "two of clubs, ace of diamonds" in club.board.content
    assert not club.board.attachments


async def test_a_board_refused_for_any_other_reason_stops_the_clock(club, faults):
    await club.deal(QUADS, FLUSH)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=400, code=50035)
    await club.play("Bring in", "Call")
    await club.env.advance_time(601)
    assert "Fourth street" in club.board.content
    assert "out of time" not in club.board.content
    assert "board post" in faults.pop().getMessage()


async def test_a_board_too_old_to_edit_is_posted_afresh(club):
    await club.deal(QUADS, FLUSH, clock=24 * 3600)
    club.env.inject_error("PATCH", "/channels/*", status=429, code=30046, times=None)
    await club.env.advance_time(24 * 3600 + 1)
    (board,) = [message for message in club.public if message.components]
    assert "Bob to act" in board.content


async def test_tidying_that_keeps_failing_does_not_hold_up_the_boards(club):
    await club.deal(QUADS, FLUSH)
    club.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    await club.say(club.ann, "table")
    await club.play("Bring in")
    assert club.to_act is club.bob


async def test_table_names_a_permission_that_has_been_withdrawn(club):
    await club.deal(QUADS, FLUSH)
    channel = club.env.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    assert "**Attach Files**" in (await club.say(club.ann, "table")).content


async def test_damaged_settings_give_way_to_the_defaults(club, tmp_path):
    await club.deal(QUADS, FLUSH)
    tamper(tmp_path, "UPDATE people SET preferences = '{x'")
    await club.play("Bring in", "Call")
    assert "Fourth street" in club.board.content
