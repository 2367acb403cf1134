"""Eight people who move as soon as they can, against Discord's limit on follow-ups."""

import re

from tests.loopback.party import Party
from tests.loopback.server import until
from tests.loopback.traffic import FOLLOW_UPS


async def test_eight_quick_players_never_see_a_screen_from_an_earlier_street(discord, bot):
    discord.traffic.channel_bucket = 1000, 1.0  # Or the board's own limit would slow them down.
    party = Party(discord, discord.channel(discord.guild()), people=8)
    await bot.start()
    await party.deal(hands=2)

    def all_are_current():
        hand, street = re.match(r"\*\*Hand (\d) of 2 · (\w+)", party.prompt.board.content).groups()
        panels = filter(None, map(party.panel, party.people))
        return all(f"Hand {hand}, {street.lower()} street" in panel.content for panel in panels)

    def their_turn():
        panel = party.panel(party.prompt.user)
        return panel and party.prompt.moves[0] in panel.buttons.values() and panel

    decisions = 0
    while not party.over:
        prompt, panel = party.prompt, await until(their_turn)
        await until(all_are_current)
        await discord.click(prompt.user, panel, prompt.moves[0])
        await party.next_prompt(prompt.turn)
        decisions += 1
    assert decisions == 80 > FOLLOW_UPS[0]
    assert not [r for r in discord.traffic.matching("POST /webhooks") if r.status == 429]
