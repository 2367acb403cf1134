from datetime import timedelta

import discord
import pytest


@pytest.fixture
def step(monkeypatch):
    """Steps the clock that the bot takes for the system's."""

    def step(seconds):
        before = discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: before() + timedelta(seconds=seconds))

    return step
