"""Finds a time zone from what somebody types: a city, a country, an abbreviation or an offset."""

import difflib
import re
import unicodedata
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import discord
from discord.app_commands import Choice

from bot.chat.inbound.errors import Problem
from bot.chat.screens.layout import OPTIONS
from bot.chat.screens.message import plain
from render.text.grammar import LOCALE

# These are offered first. Someone who types "EST" in July means New York's clocks, and not the
# fixed offset that has that name in the tz database.
_COMMON = {
    "America/New_York": "et, est, edt, eastern, eastern time, boston, miami, washington",
    "America/Chicago": "ct, cst, cdt, central, central time, dallas, houston",
    "America/Denver": "mt, mst, mdt, mountain, mountain time",
    "America/Los_Angeles": "pt, pst, pdt, pacific, pacific time, san francisco, seattle",
    "Europe/London": "bst, uk, england, scotland, wales, britain",
    "Europe/Berlin": "cet, cest, germany",
    "Europe/Paris": "",
    "Europe/Athens": "eet, eest",
    "Europe/Moscow": "msk",
    "America/Toronto": "",
    "America/Sao_Paulo": "brt",
    "America/Mexico_City": "",
    "Asia/Kolkata": "delhi, mumbai, calcutta",
    "Asia/Shanghai": "beijing, china",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nzst, nzdt, new zealand",
    "Africa/Johannesburg": "sast",
    "UTC": "",
}
_OFFSET = re.compile(r"(?:utc|gmt)? *([+−-]) *([0-9]{1,2})(?::?([0-9]{2}))?")
_SUGGESTIONS = 3


def read(typed: str) -> str:
    """Return the one zone that is meant, or refuse with the nearest."""
    wanted = _folded(typed)
    exact = [zone for zone, names in _zones().items() if wanted in names]
    if len(exact) == 1:
        return exact[0]
    # An older name, such as US/Eastern or Europe/Kiev.
    if old := [zone for zone in _lines("zones") if "/" in zone and _folded(zone) == wanted]:
        return old[0]
    cure = "Type the nearest big city, and pick from the list."
    if near := search(typed)[:_SUGGESTIONS]:
        cure = f"Did you mean {' or '.join(f'`{zone}`' for zone in near)}? {cure}"
    raise Problem(f"I cannot tell which time zone “{plain(typed)}” is. {cure}")


def search(typed: str) -> list[str]:
    """Return the zones that may be meant, the likeliest first."""
    zones, wanted, now = _zones(), _folded(typed), discord.utils.utcnow()
    if offset := _OFFSET.fullmatch(typed.strip().lower()):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        ahead = ahead if offset[1] == "+" else -ahead
        return [zone for zone in zones if now.astimezone(ZoneInfo(zone)).utcoffset() == ahead]
    found = [zone for zone, names in zones.items() if wanted in names]
    found += [zone for zone in zones if wanted in _abbreviations(zone, now.year)]
    found += [zone for zone, names in zones.items() if any(f" {wanted}" in f" {n}" for n in names)]
    if not found:
        every_name = {name for names in zones.values() for name in names}
        for close in difflib.get_close_matches(wanted, every_name, cutoff=0.75):
            found += [zone for zone, names in zones.items() if close in names]
    return list(dict.fromkeys(found))


async def suggest(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=with_its_time(zone), value=zone) for zone in search(typed)[:OPTIONS]]


def with_its_time(zone: str) -> str:
    """Name a zone with what its clocks say, by which a wrong choice is easy to see."""
    now = discord.utils.utcnow().astimezone(ZoneInfo(zone))
    return f"{zone.replace('_', ' ')} ({now:%H:%M} now)"


@cache
def _zones() -> dict[str, set[str]]:
    """Return each zone with the names that it goes by."""
    zones = {zone: set(filter(None, names.split(", "))) for zone, names in _COMMON.items()}
    for line in _lines("zoneinfo/zone.tab"):
        country, _, zone, *_ = line.split("\t")
        zones.setdefault(zone, set()).add(_folded(LOCALE.territories.get(country, zone)))
    for zone, names in zones.items():
        names.update((_folded(zone), _folded(zone.rpartition("/")[2])))
    zones["Europe/Busingen"].discard("germany")  # A village, with the same clocks as Berlin.
    return zones


@cache
def _abbreviations(zone: str, year: int) -> set[str]:
    seasons = (datetime(year, month, 1, tzinfo=ZoneInfo(zone)) for month in (1, 7))
    return {name.lower() for moment in seasons if (name := moment.tzname())}


def _lines(path: str) -> list[str]:
    text = files("tzdata").joinpath(path).read_text("utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def _folded(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.sub("[_/]", " ", "".join(letters)).casefold().split())
