"""`/stud help`."""

from engine.variants import VARIANTS
from tests.bot.club import answer, controls


async def test_help_explains_the_words_and_the_shuffle(club):
    text = (await club.say(club.ann, "help")).content
    for word in ("ante", "check", "call", "raise", "fold", "street", "door card", "showdown"):
        assert f"**{word}**" in text
    assert "shuffled afresh for every hand" in text


async def test_each_game_has_a_page_with_an_example(club):
    page = await club.say(club.ann, "help")
    for key, variant in VARIANTS.items():
        page = answer(await club.ann.select(page, [key], custom_id=controls(page)[0].custom_id))
        assert page.content.startswith(f"## {variant.name}\n")
        assert " down and " in page.content.partition("**An example**")[2]


async def test_a_command_is_named_by_a_mention_that_runs_it(club):
    command_id = club.env.bot.command_id
    assert f"</stud solo:{command_id}>" in (await club.say(club.ann, "help")).content
    assert f"</stud open:{command_id}>" in (await club.say(club.ann, "table")).content
    trickster = club.member("`/stud close`")
    await club.say(trickster, "open")
    assert "</stud close" not in club.board.content
