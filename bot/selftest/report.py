"""Prints a line for each check. None may hold a token or a name."""

from collections.abc import Awaitable

import discord

from bot.chat.api.failures import NETWORK_ERRORS
from bot.config import CannotStart
from bot.selftest.verdicts import Failed, Skipped, failure_from, fault_from


class Report:
    def __init__(self) -> None:
        self.passed = True

    async def check(self, name: str, check: Awaitable[str]) -> bool:
        """Print what a check returns or raises, and tell whether it was ok."""
        try:
            verdict, said = "ok", await check
        except Skipped as why:
            verdict, said = "skipped", str(why)
        except (Failed, CannotStart) as failure:
            verdict, said = "FAILED", str(failure)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            verdict, said = "FAILED", str(failure_from(error))
        except Exception as fault:
            verdict, said = "FAILED", str(fault_from(fault))
        self.say(verdict, name, said)
        return verdict == "ok"

    def say(self, verdict: str, name: str, said: str) -> None:
        self.passed &= verdict != "FAILED"
        print_verdict(verdict, name, said)


def print_verdict(verdict: str, name: str, said: str) -> None:
    """Print a check's line, with any further lines indented under its name."""
    print(f"{verdict:8}{name}: " + said.replace("\n", "\n" + " " * 8), flush=True)
