"""`--help`, in the user's language. Typer lays the page out, and has its own labels in English only."""

from copy import copy
from typing import Annotated, Any

import typer

from calcula.board.messages import Message, render

# What the help calls the values of arguments and options.
_PLACEHOLDERS = {
    str(word): word
    for word in (
        Message("ADDRESS"),
        Message("BOT"),
        Message("CARD"),
        Message("CARDS"),
        Message("CARDS/CARDS"),
        Message("FILE"),
        Message("GAME"),
        Message("MOVE"),
        Message("ORIGIN"),
        Message("PATH"),
        Message("SQUARE"),
        Message("TILES"),
        Message("WORD"),
        Message("[PLAYER]..."),
    )
}


def placeholder(metavar: str, lang: str) -> str:
    return render(_PLACEHOLDERS.get(metavar, metavar), lang)


def help_option(lang: str) -> Any:
    """The annotation of a parameter that takes the place of Typer's own `--help`."""

    def show(context: typer.Context, wanted: bool) -> None:
        if wanted:
            _translate_labels(context, lang)
            print(context.get_help())
            raise typer.Exit

    summary = Message("Show this message and exit.").render(lang)
    return Annotated[bool, typer.Option("--help", "-h", callback=show, is_eager=True, help=summary)]


def _translate_labels(context: typer.Context, lang: str) -> None:
    from typer import rich_utils
    from typer._click.formatting import HelpFormatter

    class UsageFormatter(HelpFormatter):
        def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
            super().write_usage(prog, args, Message("Usage: ").render(lang))

    context.formatter_class = UsageFormatter
    rich_utils.COMMANDS_PANEL_TITLE = Message("Commands").render(lang)
    rich_utils.DEFAULT_STRING = Message("[default: {value}]", value="{}").render(lang)
    rich_utils.REQUIRED_LONG_STRING = Message("[required]").render(lang)
    for parameter in context.command.params:
        if parameter.type.name == "str":
            parameter.type = copy(parameter.type)  # Every text parameter shares the original.
            parameter.type.name = Message("text").render(lang)
