"""`doorcard run` as its host meets it: a real process, against a Discord on loopback."""

import asyncio
import signal
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE, STDOUT

import pytest

from bot.config import load_config
from tests.bot.loopback import TOKEN, doorcard, loopback_discord


@pytest.fixture
async def discord():
    async with loopback_discord() as server:
        yield server


@pytest.fixture
def dotenv(tmp_path):
    return tmp_path / ".env"


@asynccontextmanager
async def running(port):
    process = await asyncio.create_subprocess_exec(
        *doorcard(port, "run"), stdout=PIPE, stderr=STDOUT
    )
    try:
        async with asyncio.timeout(60):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_run_syncs_logs_the_invite_link_and_stops_cleanly(discord, dotenv, tmp_path, stop):
    dotenv.write_text(f"DISCORD_TOKEN={TOKEN}\nDOORCARD_DATABASE=data/tables.db\n")
    async with running(discord.port) as process:
        log = (await process.stdout.readuntil(b"Ready to deal")).decode()
        process.send_signal(stop)
        log += (await process.communicate())[0].decode()

    assert process.returncode == 0
    assert "client_id=77" in log
    assert "permissions=309237681152" in log
    assert "Stopped." in log
    assert "Traceback" not in log
    assert TOKEN not in log
    assert [command["name"] for command in discord.commands] == ["stud"]
    assert (tmp_path / "data/tables.db").exists()
    assert not (tmp_path / "data/tables.db-wal").exists()


@pytest.mark.parametrize(
    ("settings", "cause", "cure"),
    [
        ("", "DISCORD_TOKEN is not set", "Reset Token"),
        ("DISCORD_TOKEN=wrong", "rejected the bot token", "Reset Token"),
        ("DOORCARD_PACE=fast", "DOORCARD_PACE cannot be 'fast'", "Correct it"),
        (f"DISCORD_TOKEN={TOKEN}\nDOORCARD_DATABASE=.env", "not a database", "DOORCARD_DATABASE"),
    ],
)
async def test_what_stops_it_starting_gets_two_lines(discord, dotenv, settings, cause, cure):
    dotenv.write_text(settings)
    async with running(discord.port) as process:
        first, second = (await process.communicate())[0].decode().splitlines()
    assert process.returncode == 1
    assert cause in first
    assert cure in second


async def test_a_discord_that_does_not_answer_gets_two_lines(discord, dotenv):
    dotenv.write_text(f"DISCORD_TOKEN={TOKEN}")
    port = discord.port
    await discord.close()
    async with running(port) as process:
        first, _ = (await process.communicate())[0].decode().splitlines()
    assert first.startswith("Cannot reach Discord")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dotenv_is_read_as_people_save_it(dotenv, encoding):
    dotenv.write_bytes('export DISCORD_TOKEN = "Bot abc "\r\nDOORCARD_PACE=\r\n'.encode(encoding))
    config = load_config()
    assert (config.discord_token.get_secret_value(), config.doorcard_pace) == ("abc", 1)


def test_the_environment_wins_over_dotenv(dotenv, monkeypatch):
    dotenv.write_text("DOORCARD_PACE=2")
    monkeypatch.setenv("DOORCARD_PACE", "0")
    assert load_config().doorcard_pace == 0
