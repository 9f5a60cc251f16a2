"""The history of the torch dialect. Its ops follow PyTorch's operators, which gain parameters at their end."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter
from irupgrade.chain.kept_text import KeptText
from irupgrade.chain.version import Version, inverted


class _Constant(NamedTuple):
    kind: str  # it names both the op and the type
    attributes: Mapping[str, ir.Attribute]

    def before(self, op: ir.Op, rewriter: StepRewriter) -> ir.Value:
        type = ir.DialectType("torch", (self.kind,))
        return rewriter.before(op).value(f"torch.constant.{self.kind}", [], type, **self.attributes)

    def is_value(self, value: ir.Value) -> bool:
        op = value.owner
        if not isinstance(op, ir.Op) or op.name != f"torch.constant.{self.kind}":
            return False
        properties = dict(op.properties.entries) if isinstance(op.properties, ir.DictionaryAttr) else {}
        return all((properties | op.attributes).get(name) == each for name, each in self.attributes.items())


def _gains_operand(id: str, name: str, parameter: str, *, position: int, default: _Constant, example: str) -> Step:
    def up(op: ir.Op, rewriter: StepRewriter) -> None:
        if len(op.operands) == position:
            op.operands.append(default.before(op, rewriter))

    def down(op: ir.Op, rewriter: StepRewriter) -> None:
        if len(op.operands) == position + 1:
            if not default.is_value(op.operands[-1]):
                raise Blocked(f"`{parameter}` may have a value that the older form cannot express")
            op.operands.pop()

    def in_text(text: KeptText, rewriter: StepRewriter) -> None:
        """uses attr-dict `:` types `->` type"""
        use = r"%[\w$.#-]+"
        if found := text.find(rf"(?s){name}\s+{use}(?:\s*,\s*{use}){{{position - 1}}}()\s*[:{{].*?()\s*->"):
            text.insert(found.start(1), ", ", default.before(text.op, rewriter))
            text.insert(found.start(2), f", !torch.{default.kind}")

    reason = f"`{name.removeprefix('torch.')}` takes `{parameter}` as its last operand."
    return Step(id=id, reason=reason, action=OnOps((name,), up), example=example, back=down, in_kept_text=in_text)


grouped_query_attention = _gains_operand(
    "torch.attention-enable-gqa",
    "torch.aten.scaled_dot_product_attention",
    "enable_gqa",
    position=7,
    default=_Constant("bool", {"value": ir.FALSE}),
    example="""
        %0 = "torch.aten.scaled_dot_product_attention"(%x, %x, %x, %none, %dropout, %causal, %none)
          : (!torch.vtensor, !torch.vtensor, !torch.vtensor, !torch.none, !torch.float, !torch.bool, !torch.none)
          -> !torch.vtensor
    """,
)

stft_alignment = _gains_operand(
    "torch.stft-align-to-window",
    "torch.aten.stft",
    "align_to_window",
    position=8,
    default=_Constant("none", {}),
    example="""
        %0 = "torch.aten.stft"(%x, %size, %none, %none, %none, %normalized, %none, %none)
          : (!torch.vtensor, !torch.int, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.none, !torch.none)
          -> !torch.vtensor
    """,
)

VERSIONS = [
    Version(name="2023.7.25"),
    Version(name="2024.8.19", up=[grouped_query_attention], down=inverted([grouped_query_attention])),
    Version(name="2025.2.17", up=[stft_alignment], down=inverted([stft_alignment])),
]
