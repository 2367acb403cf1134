"""The limits on tables."""

from bot.chat.inbound import limits
from tests.bot.club import answer


async def test_a_person_has_only_so_many_seats(club):
    for _ in range(limits.TABLES_A_PERSON):
        assert "Your table is open" in (await club.say(club.ann, "open", thread=True)).content
    await club.say(club.bob, "open")
    for refusal in (await club.say(club.ann, "solo"), answer(await club.tap(club.ann, "Join"))):
        assert "20 tables" in refusal.content
        assert "</stud leave:" in refusal.content
    assert len(club.channel.threads) == limits.TABLES_A_PERSON

    await club.ann.slash(club.channel.threads[0], "stud leave")
    await club.tap(club.ann, "Join")
    assert "2. Ann" in club.board.content


async def test_a_server_has_only_so_many_tables(club, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_SERVER", 2)
    await club.say(club.ann, "open")
    await club.say(club.bob, "open")
    assert "2 tables open" in (await club.say(club.cat, "open")).content
    assert "dealing" in (await club.cat.user.slash("stud solo")).response.content
    await club.say(club.ann, "close")
    assert "Your table is open" in (await club.say(club.cat, "open")).content
