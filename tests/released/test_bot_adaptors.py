"""The calls of `bot` whose shape has changed still do their work, and say where it is now."""

import importlib

import pytest

from tests.bot.club import answer, labels
from tests.bot.conftest import club, pace  # noqa: F401
from tests.poker import FLUSH, QUADS

pytestmark = pytest.mark.filterwarnings("ignore:.*has moved to:DeprecationWarning")


def old(module):
    return importlib.import_module(f"bot.{module}")


def test_an_old_name_warns_and_names_its_new_home():
    with pytest.warns(DeprecationWarning, match="bot.chat.inbound.responder") as warned:
        from bot.chat.desk import Desk  # noqa: F401
    assert {warning.filename for warning in warned} == {__file__}


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from bot.chat.desk import Table  # noqa: F401


def test_a_limit_set_by_its_old_path_has_effect(monkeypatch):
    monkeypatch.setattr("bot.chat.limits.TABLES_A_SERVER", 2)
    assert old("chat.inbound.limits").TABLES_A_SERVER == 2


async def test_a_match_is_played_through_the_desk_and_counted_in_words(club, monkeypatch):  # noqa: F811
    bot = club.env.bot

    async def through_the_desk(interaction):
        if interaction.message:
            await old("chat.clicks").handle(bot.desk, interaction)

    monkeypatch.setattr(bot, "on_interaction", through_the_desk)
    await club.deal(QUADS, FLUSH, hands=1)
    await club.stay()
    ann = await bot.desk.people.find(club.ann.id)
    record = await bot.desk.tallies.record(club.guild.id, ann.player, "people")
    assert tuple(record) == (1, 1, 1, 1, "Four aces")
    (first, _) = await bot.desk.tallies.leaders(club.guild.id, "", 5, ann.player)
    assert (first.name, first.record.wins) == ("Ann", 1)
    assert len(old("chat.commands").Stud(bot.desk).open.parameters) == 8


@pytest.mark.parametrize(
    ("module", "handler", "expected"),
    [
        ("hosting", "panel", "Allow rebuys"),
        ("house_rules", "panel", "Save as…"),
        ("more", "panel", "My settings"),
    ],
)
async def test_an_old_handler_answers_an_old_request(club, monkeypatch, module, handler, expected):  # noqa: F811
    desk = club.env.bot.desk

    async def by_hand(interaction):
        async def work():
            row = await desk.tables.live_in(club.channel.id)
            request = await old("chat.request").Request.about(desk, interaction, row)
            return await getattr(old(f"chat.{module}"), handler)(request)

        await desk.serve(interaction, work)

    await club.say(club.ann, "open")
    monkeypatch.setattr(club.env.bot, "on_interaction", by_hand)
    assert expected in labels(answer(await club.tap(club.ann, "More")))


async def test_old_buttons_have_their_old_ids_and_labels(club):  # noqa: F811
    await club.say(club.ann, "open")
    tables, buttons = club.env.bot.desk.tables, old("chat.buttons")
    scene = await tables.scene((await tables.live_in(club.channel.id)).id)
    (deal,) = old("chat.rows").of(scene, buttons.Action.DEAL)
    assert (deal.label, deal.custom_id) == ("Deal", f"v1:{scene.row.id}:deal")
    made = buttons.button(buttons.Press("me", buttons.Action.PREFER, 2, "x"), "Go")
    assert made.custom_id == "v1:me:2:prefer:x"


def test_every_released_button_still_has_a_handler():
    features = old("chat.features").FEATURES
    bound = {control.name for feature in features for control in feature.handlers}
    assert set(old("chat.buttons").Action) <= bound
