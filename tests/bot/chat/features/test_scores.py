"""`/stud stats` and `/stud leaderboard`."""

from tests.bot.club import alt, answer
from tests.poker import FLUSH, QUADS


async def match(club, *hands):
    await club.deal(*hands, hands=1)
    await club.stay()


async def test_stats_count_people_apart_from_solo(club):
    await match(club, FLUSH, QUADS)
    club.stack_the_deck(QUADS, FLUSH)
    await club.say(club.ann, "solo", opponents=1, hands=1, level="steady")
    await club.stay()
    said = alt(await club.say(club.bob, "stats", person=club.ann))
    assert "people: 1 match, 0 wins, 1 hand, 0 showdowns won. Best hand shown: Flush" in said
    assert "against steady: 1 match, 1 win, 1 hand, 1 showdown won." in said
    assert "against classic: 0 matches" in said


async def test_the_leaderboard_is_for_this_month_or_all_time(club):
    await match(club, FLUSH, QUADS)
    await club.env.advance_time(32 * 24 * 3600)
    assert "this month" in (await club.say(club.ann, "leaderboard")).content
    await match(club, QUADS, FLUSH)
    assert "1st Ann, 1 of 1 won. 2nd Bob, 0 of 1" in alt(await club.say(club.ann, "leaderboard"))
    ever = alt(await club.say(club.ann, "leaderboard", period="all time"))
    assert all(f"1st {name}, 1 of 2 won" in ever for name in ("Ann", "Bob"))


async def test_results_never_cross_servers(club):
    await match(club, QUADS, FLUSH)
    other = club.env.create_guild()
    ann, channel = other.add_member(club.ann.user), other.create_text_channel("cards")
    assert "yet to finish a hand" in answer(await ann.slash(channel, "stud stats")).content
    assert "No two people" in answer(await ann.slash(channel, "stud leaderboard")).content


async def test_a_hand_that_was_not_shown_is_nobodys_best(club):
    await club.deal(QUADS, FLUSH, hands=1)
    await club.stay(until="Seventh street")
    await club.play("Bet", "Fold")
    assert "aces" not in alt(await club.say(club.ann, "stats"))
    assert "aces" not in club.board.content
