"""Finds the subcommand, and turns what goes wrong into a message and an exit status."""

import glob
import importlib
import io
import os
import sys
import warnings
from collections.abc import Iterator

import click

from hashlife import PatternError, PatternWarning
from hashlife._support.exhaustion import require_room
from hashlife._support.signals import on_termination
from hashlife._support.text import explain
from hashlife.cli._console import BAD_INPUT, BROKEN_PIPE, DONE, INTERRUPTED, complain

_COMMANDS = [
    "run", "settle", "verify", "identify", "census", "find", "synthesis", "conduit", "convert", "patterns",
    "soup", "view", "render", "plot", "search",
]  # fmt: skip
_USING_NUMPY = ["soup", "view", "render", "plot"]
# With less, numpy's OpenBLAS can end the process with status 1, and FreeType calls the font unreadable.
_ROOM_FOR_NUMPY = 140 << 20
_ROOM_FOR_IMPORTS = 16 << 20  # hashlib logs a page of tracebacks if it cannot be mapped


class _LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        require_room(_ROOM_FOR_NUMPY if cmd_name in _USING_NUMPY else _ROOM_FOR_IMPORTS)
        command: click.Command = importlib.import_module(f"hashlife.cli._{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if sys.platform == "win32" and command is not None:
            rest = list(_with_wildcards_expanded(command, rest))
        return name, command, rest


def _with_wildcards_expanded(command: click.Command, arguments: list[str]) -> Iterator[str]:
    """The arguments with * and ? expanded. Click's own expansion would alter seeds and the $ of RLE."""
    options = [each for each in command.params if isinstance(each, click.Option) and not each.is_flag]
    taking_values = {name for option in options for name in option.opts}
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        is_wild = previous not in taking_values and ("*" in argument or "?" in argument)
        matches = glob.glob(argument.replace("[", "[[]"), recursive=True) if is_wild else []
        yield from sorted(matches) or [argument]


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hashlife-analyser", prog_name="hashlife")
def _hashlife() -> None:
    """Jump to any generation of the Game of Life, and prove when a pattern settles.

    A PATTERN is a file, a built-in name, an apgcode, pattern text, or - for standard input.
    Try: hashlife settle r-pentomino
    """


def exit_status(arguments: list[str]) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with warnings.catch_warnings(), on_termination(lambda signal: sys.exit(128 + signal)):
        warnings.simplefilter("always", PatternWarning)
        warnings.showwarning = lambda message, *_, **__: complain("warning", str(message))
        try:
            return _run(arguments)
        finally:
            _drop_unwritten_output()


def _run(arguments: list[str]) -> int:
    try:
        try:
            with _hashlife.make_context("hashlife", arguments) as context:
                _hashlife.invoke(context)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as exit_:
        return exit_.exit_code
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except (KeyboardInterrupt, click.Abort) as error:
        complain("interrupted", str(error))
        return INTERRUPTED
    except BrokenPipeError:
        return BROKEN_PIPE
    except (PatternError, MemoryError, OSError) as error:
        complain("error", explain(error))
        return BAD_INPUT
    return DONE


def _drop_unwritten_output() -> None:
    """Drops what cannot be written, or Python would try it again as it exits and print a traceback."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
