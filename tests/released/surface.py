"""The public surface as data, so that a release's can be frozen and compared with today's."""

import inspect
import json
from importlib import import_module

import click

from irupgrade.chain import all_steps
from irupgrade.cli.group import irupgrade

MODULES = ("irupgrade", "irupgrade.ir", "irupgrade.pins", "irupgrade.plugin", "irupgrade.testing")


def _parameters(function):
    """Those that can be given by position are numbered."""
    parameters = inspect.signature(function).parameters.values()
    return [
        f"{each.name} at {at}" if each.kind is each.POSITIONAL_OR_KEYWORD else each.name
        for at, each in enumerate(parameters)
        if not each.name.startswith("_")
    ]


def _names(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        yield path
        if inspect.isfunction(value):
            yield from (f"{path}({each})" for each in _parameters(value))
        elif inspect.isclass(value):
            own = [kind for kind in value.__mro__ if kind.__module__.startswith("irupgrade")]
            members = {member for kind in own for member in (*vars(kind), *vars(kind).get("__annotations__", ()))}
            yield from (f"{path}.{member}" for member in members if not member.startswith("_"))
            yield from (f"{path}({each} at {at})" for at, each in enumerate(getattr(value, "__match_args__", ())))


def _flags(command, path):
    yield path
    yield from (f"{path} {flag}" for each in command.params if isinstance(each, click.Option) for flag in each.opts)
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from _flags(command.get_command(None, name), f"{path} {name}")


def surface():
    return {
        "names": sorted(name for module in MODULES for name in _names(import_module(module))),
        "flags": sorted(_flags(irupgrade, "irupgrade")),
        "steps": sorted(step.id for step in all_steps()),
    }


if __name__ == "__main__":
    print(json.dumps(surface(), indent=0))
