import pytest

from tests.bot.club import answer, labels
from tests.poker import FLUSH, QUADS


@pytest.fixture
def lounge(club):
    return club.guild.create_voice_channel("Lounge")


async def test_lobby_and_board_link_the_voice_channel_and_follow_who_is_in_it(club, lounge):
    await club.say(club.ann, "open", voice=lounge)
    assert f"Voice: {lounge.mention} with nobody in it yet" in club.board.content
    await club.bob.join_voice(lounge)
    assert f"Voice: {lounge.mention} with Bob" in club.board.content

    await club.tap(club.bob, "Join")
    await club.tap(club.ann, "Deal")
    await club.dan.join_voice(lounge)
    assert f"Voice: {lounge.mention} with Bob and Dan" in club.board.content
    await club.bob.leave_voice()
    assert f"Voice: {lounge.mention} with Dan" in club.board.content
    assert list(club.guild.voice_states()) == [club.dan.id]


async def test_the_host_is_offered_the_channel_they_are_in(club, lounge):
    await club.ann.join_voice(lounge)
    reply = await club.say(club.ann, "open")
    assert labels(reply) == ["Link Lounge"]
    await club.tap(club.ann, "Link Lounge", reply)
    assert f"Voice: {lounge.mention} with Ann" in club.board.content


async def test_an_offer_outlived_by_the_call_says_what_to_do(club, lounge):
    await club.ann.join_voice(lounge)
    reply = await club.say(club.ann, "open")
    await club.ann.leave_voice()
    assert "/stud voice" in answer(await club.tap(club.ann, "Link Lounge", reply)).content


async def test_the_host_links_and_unlinks_in_mid_match(club, lounge):
    await club.deal(QUADS, FLUSH)
    assert "Only the table's host" in (await club.say(club.bob, "voice", channel=lounge)).content
    panel = await club.say(club.ann, "voice", channel=lounge)
    assert lounge.mention in club.board.content
    await club.pick(club.ann, panel, "Link a voice", [])
    assert "Voice" not in club.board.content


async def test_after_a_filter_blocks_a_post_nobody_is_named_in_the_next_try(club, lounge):
    await club.dan.join_voice(lounge)
    await club.deal(QUADS, FLUSH, voice=lounge)
    await club.play("Bring in")
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, f"/channels/{club.channel.id}/*", status=400, code=200000)
    club.env.inject_error("PATCH", "/webhooks/*/@original", status=400, code=200000)
    await club.play("Call")
    shrunk, board = club.public[-2:]
    assert f"Voice: {lounge.mention}" in board.content
    assert "Seat 1 brings in" in shrunk.content
    assert not [name for name in club.members if name in shrunk.content + board.content]
