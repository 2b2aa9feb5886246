"""From a command's function to what Typer parses: flags for declared fields, and translated help."""

from collections.abc import Callable
from copy import copy
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypeVar, get_args

import typer

from calcula.board.fields import Field
from calcula.board.messages import render
from calcula.board.spelling import read_number
from calcula.cli import usage
from calcula.cli.help_page import help_option, placeholder

_Result = TypeVar("_Result")

SETTINGS = {"allow_extra_args": True}
_TYPES = {"integer": int, "number": float, "boolean": bool, "string": str}


def flag(field: Field, *names: str) -> Any:
    """The option for a declared field. By default it is named after its parameter."""
    return typer.Option(*names, metavar=field.kind.metavar, help=field.help)


def keyword(name: str, annotation: Any, default: Any = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def for_typer(function: Callable[..., _Result], lang: str) -> Callable[..., _Result]:
    """The function as Typer is to see it. `**filters` stands for a flag for each search filter."""

    def command(context: typer.Context, help: bool, **arguments: Any) -> _Result:
        if context.args:
            raise usage.too_many(context.args)
        return function(**arguments)

    parameters = [keyword("context", typer.Context, Parameter.empty)]
    for parameter in signature(function).parameters.values():
        parameters += map(_prepared(lang), _filters() if parameter.name == "filters" else [parameter])
    parameters.append(keyword("help", help_option(lang), False))
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _filters() -> list[Parameter]:
    from calcula.solver.filters import FILTERS

    return [
        keyword(name, Annotated[_TYPES[field.kind.schema["type"]] | None, flag(field)])
        for name, field in FILTERS.items()
    ]


def _number_reader(kind: type) -> Callable[[str | None], Any]:
    """Takes `0,5` and `10,000` as well as `0.5` and `10000`."""

    def read(written: str | None) -> Any:
        if written is None:
            return None
        number = read_number(written, whole=kind is int)
        fits = number is not None and (kind is float or number % 1 == 0)
        return usage.NUMBER_PARSERS[kind](number if fits else written)

    return read


def _prepared(lang: str) -> Callable[[Parameter], Parameter]:
    def prepare(parameter: Parameter) -> Parameter:
        kind, declared = get_args(parameter.annotation)
        option = copy(declared)
        option.help = option.help and render(option.help, lang)
        option.metavar = option.metavar and placeholder(option.metavar, lang)
        for number in usage.NUMBER_PARSERS:
            if number in (kind, *get_args(kind)):
                # Typer would put its own words on a parser's ValueError, but lets a callback's through.
                option.parser, option.callback = str, _number_reader(number)
                option.metavar = option.metavar or "N"
        return keyword(parameter.name, Annotated[kind, option], render(parameter.default, lang))

    return prepare
