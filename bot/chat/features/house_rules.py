"""The host's private panel for the game, the stakes and the house rules."""

import re
import unicodedata
from typing import NamedTuple

import discord
from discord import SelectOption
from msgspec.structs import replace

from bot.chat import games
from bot.chat.buttons import Action, button, menu
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Request
from bot.chat.screens.message import Item, Note, form, lines, plain
from bot.store.rows import SavedRules
from engine import commands as cmd
from engine import errors
from engine.facts import Phase
from engine.rules import PRESETS, STAKES, Rules, Settings
from engine.variants import VARIANTS
from render.text import rulebook
from render.text.names import LONGEST, clean

MOST_SAVED = 20  # With the presets, that fills a menu.
_AMOUNTS = dict(
    zip((*STAKES, "stack"), ("Ante", "Bring-in", "Small bet", "Big bet", "Stack"), strict=True)
)
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}([, ][0-9]{3})+")
_GONE = "That is no longer on offer. Tap **House rules** in the lobby for a fresh panel."


class _Preset(NamedTuple):
    label: str
    rules: Rules


async def panel(request: Request, news: str = "") -> Note:
    settings = await _settings(request)
    rules, current = settings.rules, settings.mix or settings.games[0]
    offered = [
        SelectOption(label=name, value=key, description=blurb, default=key == current)
        for key, (name, blurb) in games.OFFERED.items()
    ]
    rows: list[list[Item]] = [[menu(request.press(Action.PICK_GAME), "Game…", offered)]]
    if settings.mix:
        mix = [
            SelectOption(label=variant.name, value=key, default=key in settings.games)
            for key, variant in VARIANTS.items()
        ]
        rows.append([menu(request.press(Action.PICK_MIX), "Games in the mix…", mix, least=2)])

    presets = [
        SelectOption(label=preset.label, value=key, description=_in_brief(preset.rules))
        for key, preset in (await _presets(request, rules)).items()
    ]
    switches = [
        SelectOption(label=p.label, value=f"{p.switch}={p.value}", description=p.meaning)
        for p in rulebook.positions()
        if not p.holds_in(rules)
    ]
    actions = [
        button(request.press(Action.ASK_STAKES), "Stakes and stack…"),
        button(request.press(Action.ASK_NAME), "Save as…"),
    ]
    for saved in [s for s in await _saved(request) if s.rules == rules and _owns(request, s)][:1]:
        press = request.press(Action.DELETE_RULES, saved.id)
        actions.append(button(press, f"Delete “{saved.name}”", discord.ButtonStyle.danger))
    rows += [
        [menu(request.press(Action.PRESET), "Presets and saved rules…", presets)],
        [menu(request.press(Action.SWITCH), "Change a rule…", switches)],
        actions,
    ]

    standing = (
        f"- {p.label}" if p.holds_in(Rules()) else f"- **{p.label}**"
        for p in rulebook.positions()
        if p.holds_in(rules)
    )
    heading = f"**House rules** · {rules.stack:,} chips each · {rulebook.stakes(rules)}"
    return Note(lines(heading, *standing, news and f"\n{news}"), rows=rows)


async def last_rules_offer(request: Request) -> list[Item]:
    rules = await _last_rules(request)
    return [button(request.press(Action.LAST_RULES), "Use my last house rules")] if rules else []


async def pick_game(request: Request) -> Note:
    if request.picked[0] not in games.OFFERED:
        raise Problem(_GONE)
    return await _change(request, cmd.SetGames(request.player, *games.lineup(request.picked[0])))


async def pick_mix(request: Request) -> Note:
    picked = tuple(key for key in VARIANTS if key in request.picked)
    mix = (await _settings(request)).mix
    return await _change(request, cmd.SetGames(request.player, picked, mix))


async def pick_preset(request: Request) -> Note:
    return await _use(request, request.picked[0])


async def use_last_rules(request: Request) -> Note:
    return await _use(request, "last")


async def flip_switch(request: Request) -> Note:
    rules = (await _settings(request)).rules
    for position in rulebook.positions():
        if request.picked == [f"{position.switch}={position.value}"]:
            rules = replace(rules, **{position.switch: position.value})
            return await _change(request, cmd.SetRules(request.player, rules))
    raise Problem(_GONE)


async def stakes_form(request: Request) -> discord.ui.Modal:
    rules = (await _settings(request)).rules
    draft = request.desk.drafts.get((request.row.id, request.player), {})
    fields = {
        key: (label, draft.get(key, str(getattr(rules, key)))) for key, label in _AMOUNTS.items()
    }
    return form(str(request.press(Action.STAKES)), "Stakes and stack", fields, longest=12)


async def set_stakes(request: Request) -> Note:
    settings, key = await _settings(request), (request.row.id, request.player)
    request.desk.drafts[key] = request.typed  # So that a refused form comes back as it was typed.
    again = "Tap **Stakes and stack…** to correct it."
    amounts = {}
    for name, label in _AMOUNTS.items():
        typed = unicodedata.normalize("NFKC", request.typed.get(name, "")).strip()
        if not _WHOLE_NUMBER.fullmatch(typed):
            raise Problem(f"{label} must be a whole number of chips, not “{plain(typed)}”. {again}")
        amounts[name] = int(re.sub("[, ]", "", typed))
    rules = replace(settings.rules, **amounts)
    if reason := replace(settings, rules=rules).objection():
        raise Problem(f"{reason} {again}")
    return await _change(request, cmd.SetRules(request.player, rules))


async def name_form(request: Request) -> discord.ui.Modal:
    await _settings(request)
    press = str(request.press(Action.SAVE_RULES))
    return form(press, "Save these rules for this server", {"name": ("Name", "")}, LONGEST)


async def save(request: Request) -> Note:
    rules, name = (await _settings(request)).rules, clean(request.typed.get("name", ""))
    shelf = await _saved(request)
    same = next((saved for saved in shelf if saved.name.casefold() == name.casefold()), None)
    if not name:
        raise Problem("That name has nothing in it to show. Tap **Save as…** and give another.")
    if same and not _owns(request, same):
        raise Problem(f"Someone else has saved rules as “{plain(name)}”. Choose another name.")
    if not same and len(shelf) >= MOST_SAVED:
        raise Problem(
            f"This server has saved {MOST_SAVED} sets of rules, which is the limit. Save over one"
            " of yours, or pick it and tap **Delete**. A moderator can delete any."
        )
    name = same.name if same else name
    await request.desk.rulebooks.save(request.row.guild_id or 0, name, request.player, rules)
    return await panel(request, f"Saved as “{plain(name)}” for every host in this server.")


async def delete(request: Request) -> Note:
    await _settings(request)
    for saved in await _saved(request):
        if saved.id == request.number and _owns(request, saved):
            await request.desk.rulebooks.delete(saved)
            return await panel(request, f"Deleted “{plain(saved.name)}”. This table is unchanged.")
    raise Problem(_GONE)


async def _settings(request: Request) -> Settings:
    view = (await request.as_host()).view
    if view.phase is not Phase.LOBBY:
        raise Problem("The rules are fixed once the match begins. Change them in the next lobby.")
    return view.settings


async def _change(request: Request, command: cmd.SetRules | cmd.SetGames) -> Note:
    try:
        await request.submit(command)
    except errors.Impossible as refusal:
        # Redrawn, or the menu would go on showing the choice that was refused.
        return await panel(request, f"**Not changed.** {refusal.reason}")
    request.desk.drafts.pop((request.row.id, request.player), None)
    if isinstance(command, cmd.SetRules) and command.rules != Rules():
        await request.desk.people.note_rules(request.interaction.user.id, command.rules)
    return await panel(request)


async def _use(request: Request, key: str) -> Note:
    preset = (await _presets(request, (await _settings(request)).rules)).get(key)
    if preset is None:
        raise Problem(_GONE)
    return await _change(request, cmd.SetRules(request.player, preset.rules))


async def _presets(request: Request, rules: Rules) -> dict[str, _Preset]:
    presets = {"defaults": _Preset("Defaults", Rules())}
    if last := await _last_rules(request):
        presets["last"] = _Preset("My last house rules", last)
    for name, stakes in PRESETS.items():
        changed = replace(rules, **dict(zip(STAKES, stakes, strict=True)))
        presets[name.lower().replace(" ", "-")] = _Preset(f"{name} stakes", changed)
    for saved in (await _saved(request))[:MOST_SAVED]:
        presets[f"saved-{saved.id}"] = _Preset(saved.name, saved.rules)
    return presets


async def _last_rules(request: Request) -> Rules | None:
    person = await request.desk.people.get(request.player)
    return person.last_rules if person else None


async def _saved(request: Request) -> list[SavedRules]:
    return await request.desk.rulebooks.of(request.row.guild_id or 0)


def _owns(request: Request, saved: SavedRules) -> bool:
    return saved.player == request.player or request.by_a_moderator


def _in_brief(rules: Rules) -> str:
    changes = len(rulebook.differences(rules))
    return f"{rulebook.stakes(rules)}, stack {rules.stack:,}" + f", {changes} changed" * bool(
        changes
    )
