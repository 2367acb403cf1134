"""The `doorcard` command."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot.config import CannotStart, load_config

app = typer.Typer(
    help="Seven-card stud for Discord, on play chips.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Those can print local variables, such as the token.
)


@app.command()
def run() -> None:
    """Run the bot on Discord, with settings from the environment or .env."""
    from bot.app import serve  # Imported here so that --help is quick.

    _log_to_the_terminal(logging.INFO)
    with _explained():
        asyncio.run(serve(load_config()))


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in a browser.")] = True,
) -> None:
    """Play in your browser, against a stand-in for Discord. Needs no token."""
    _log_to_the_terminal(logging.WARNING)
    logging.getLogger("discord").setLevel(logging.ERROR)  # simcord's own probes set off warnings.
    with _explained():
        if not find_spec("simcord"):
            raise CannotStart(
                "The demo needs packages that are not installed.",
                f'Install them with: {sys.executable} -m pip install "simcord[preview]==3.2.1"',
            )
        from bot.demo.server import serve

        asyncio.run(serve(load_config(), port, browser))


@app.command()
def replay(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", readable=False, help=".phh and .phhs files, or folders of them."
        ),
    ],
    pictures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each street's board here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a hand.")] = False,
) -> None:
    """Play hand histories through the engine. Exits with 1 if any hand is not ok."""
    from bot.replay import main

    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Names may hold what the terminal cannot show.
    with _explained():
        raise typer.Exit(0 if main(paths, as_json, pictures) else 1)


def _log_to_the_terminal(level: int) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("bot").setLevel(level)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CannotStart as problem:
        typer.echo(problem, err=True)
        raise typer.Exit(1) from None
