import logging
import os

import pytest

from ai import warmup


@pytest.fixture(autouse=True, scope="session")
def _compiled():
    """Have numba finish first, since simcord gives up on a bot that thinks for ten seconds."""
    warmup.start().join()


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    """Keep the developer's own token and database out of reach of every test."""
    for name in os.environ:
        if name.upper().startswith(("DISCORD_", "DOORCARD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def faults():
    """Fail any test that logs an error, unless it takes the record out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not [handler.format(record) for record in records]
