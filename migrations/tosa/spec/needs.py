"""The least environment that a module needs, for `inspect` and to keep its `tosa.target_env` true."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter

from ..constant_values import is_constant
from .compliance import CONSTANT_OPERANDS, V1_0, V1_1, is_supported, rounding_mode, row_of, table, version_of_extension
from .environment import NAME, Environment, environment_of, governed_by
from .levels import beyond_8k

_EXTENSION_OF_ROUNDING = {"DOUBLE_ROUND": "doubleround", "INEXACT_ROUND": "inexactround"}
# `extensions = []` does not parse and `[none]` does not validate. This one has no bearing on other ops.
_STAND_IN = "variable"


def _has_variable_operands(op: ir.Op) -> bool:
    return not all(is_constant(op.operands[each]) for each in CONSTANT_OPERANDS.get(op.name, ()))


def _extensions_of(op: ir.Op) -> Iterator[str]:
    if _has_variable_operands(op):
        yield "dynamic"
    if op.name == "tosa.rescale" and (extension := _EXTENSION_OF_ROUNDING.get(rounding_mode(op))):
        yield extension


def _widened(base: Environment, ops: list[ir.Op], module: ir.Module) -> Environment:
    """`base`, with what the ops need beyond it."""
    rows = [row for op in ops if (row := row_of(op))]
    version = max([base.version, *(row.version for row in rows)])
    needed = {each for row in rows for each in row.extensions} | {each for op in ops for each in _extensions_of(op)}
    extensions = (*base.extensions, *sorted(needed - set(base.extensions)))
    choices = {row.profiles for row in rows} | {tuple(table()["extensions"][each]["profiles"]) for each in needed}
    is_beyond = any(beyond_8k(op, version, module) for op in ops)
    return Environment(version, "none" if is_beyond else base.level, _profiles(base.profiles, choices), extensions)


def _profiles(present: Iterable[str], choices: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """One of each choice, those that leave no choice first."""
    profiles = list(present)
    for choice in sorted(choices, key=lambda each: (len(each), each)):
        if choice and not set(choice) & set(profiles):
            profiles.append(max(choice))
    return tuple(profiles)


def describe_0_80(module: ir.Module) -> str | None:
    """It had no environment to state."""
    return None if any(NAME in op.attributes for op in module.root.walk()) else ""


def describe(version: str, module: ir.Module) -> str | None:
    """A module is in the version that it states, or else in the oldest that has its ops."""
    holders = [op for op in module.root.walk() if NAME in op.attributes]
    with suppress(ir.Malformed, LookupError, ValueError):
        stated = max((each.version for op in holders if (each := environment_of(op))), default=V1_0)
        ops = [op for op in module.root.walk() if op.dialect == "tosa"]
        least = _widened(Environment(stated, "8k", (), ()), ops, module)
        return str(least) if least.version == version else None
    return None


def _warn_of_unusual_needs(ops: list[ir.Op], version: str, rewriter: StepRewriter) -> None:
    if first := next(filter(_has_variable_operands, ops), None):
        rewriter.warn(first, "an operand that should be a constant is not, which needs the extension `dynamic`")
    for op in ops:
        if reason := beyond_8k(op, version, rewriter.module):
            rewriter.warn(op, f"it conforms at level `none`, and not at 8K: {reason}")
            break


def true_environment(version: str) -> Step:
    def rewrite(holder: ir.Op, rewriter: StepRewriter) -> None:
        stated = environment_of(holder)
        ops = [op for op in governed_by(holder) if is_supported(op, version)]  # the others have been refused
        if stated is None:
            if holder is rewriter.module.root:
                _warn_of_unusual_needs(ops, version, rewriter)
            return
        kept = tuple(each for each in stated.extensions if version_of_extension(each) <= version)
        base = stated._replace(version=version, extensions=kept)
        needed = _widened(base, ops, rewriter.module)
        if needed != base:
            rewriter.warn(holder, f"its ops need more than `{NAME}` allowed, so that now has: {needed}")
        if not needed.extensions:
            profiles = _profiles(needed.profiles, [tuple(table()["extensions"][_STAND_IN]["profiles"])])
            needed = needed._replace(profiles=profiles, extensions=(_STAND_IN,))
            rewriter.warn(holder, f"LLVM cannot read `{NAME}` without an extension, so it lists `{_STAND_IN}`, unused")
        if needed != stated:
            holder.attributes[NAME] = needed.attribute

    other = V1_1 if version == V1_0 else V1_0
    return Step(
        id="tosa.target-env",
        reason="`tosa.target_env` names the version, and all that the module needs of it.",
        action=OnOps(("builtin.module",), rewrite),
        example=f"""
            "builtin.module"() ({{
              %0 = "tosa.const"() <{{values = dense<0.0> : tensor<f32>}}> : () -> tensor<f32>
            }}) {{{NAME} = #{NAME}<specification_version = "{other}", level = none,
              profiles = [pro_fp], extensions = [fft]>}} : () -> ()
        """,
    )
