"""For each release, a module with acc's constructs and most clauses, in that release's custom syntax."""

from tests.text.ops.custom_oracle import read_by

SYMBOLS = """
17-23 acc.private.recipe @own : MEM init { ^bb0(%a: MEM): acc.yield %a : MEM }
18-23 acc.routine @first func(@f) bind("g", "h" [NVIDIA]) gang(dim: 1 : i64)
18-23 acc.routine @second func(@f) worker([NVIDIA]) nohost
22-23 acc.routine @third func(@f) bind(@f) seq
"""
OPS = """
14-16 acc.parallel async(%n: i32) wait(%n: i32, %n: i32) num_gangs(%n: i32) if(%if) copy(%x: MEM) present(%y: MEM) END
14-16 acc.data copyout(%x : MEM) create(%y : MEM) { acc.terminator }
14-16 acc.enter_data copyin(%x : MEM)  acc.exit_data delete(%x : MEM)  acc.update host(%x : MEM) device(%y : MEM)
14-17 acc.loop gang(num=%n: i32, static=%n: i32) worker(%n: i32) vector tile(%n: i32) BODY attributes {collapse = 1}
18-18 acc.loop gang({num=%n : i32}) worker(%n : i32) vector() tile({%n : i32}) (%j : index) = BOUNDS END
19-23 acc.loop gang({num=%n : i32, static=%n : i32}) worker(%n : i32 [NVIDIA]) vector control(%j : index) = BOUNDS END
  attributes {independent = [#acc.device_type<none>]}
19-23 acc.kernels combined(loop) { acc.loop combined(kernels) gang BODY attributes {auto_ = [#acc.device_type<none>]}
  acc.terminator }
17-23 %in = acc.copyin varPtr(%x : MEM) -> MEM  %on = acc.update_device varPtr(%y : MEM) -> MEM
17-17 acc.parallel async(%n : i32) wait(%n, %n : i32, i32) num_gangs(%n : i32) dataOperands(%in : MEM) END
17-17 acc.data wait_devnum(%n : i32) wait(%n : i32) dataOperands(%in : MEM) { acc.terminator } attributes {asyncAttr}
18-23 acc.parallel async(%n : i32) wait({%n : i32, %n : i32}) num_gangs({%n : i32}, {%n : i32} [NVIDIA]) END
18-18 acc.data wait_devnum(%n : i32) wait({%n : i32}) dataOperands(%in : MEM) { acc.terminator }
19-23 acc.data wait({devnum: %n : i32, %n : i32}) dataOperands(%in : MEM) { acc.terminator }
17-18 acc.update async(%n : i32) dataOperands(%on : MEM) attributes {wait}
19-23 acc.update async wait dataOperands(%on : MEM)
21-23 acc.enter_data async wait(%n, %n : i32, i32) dataOperands(%in : MEM)
17-23 acc.copyout accPtr(%in : MEM) to varPtr(%x : MEM)  acc.delete accPtr(%in : MEM)
20-23 %typed = acc.create varPtr(%x : MEM) varType(tensor<4xf32>) async(%n : i32) -> MEM
17-21 %own = acc.private varPtr(%x : MEM) -> MEM  acc.serial private(@own -> %own : MEM) END
22-23 %own = acc.private varPtr(%x : MEM) recipe(@own) -> MEM  acc.serial private(%own : MEM) END
14-23 acc.init device_num(%n : i32)
"""
SHORTHANDS = {
    "BODY": "{ scf.for %k = %i to %i step %i {} acc.yield }",
    "BOUNDS": "(%i : index) to (%i : index) step (%i : index)",
    "END": "{ acc.yield }",
    "MEM": "memref<4xf32>",
    "NVIDIA": "#acc.device_type<nvidia>",
}


def module_for(release):
    symbols, ops = ("\n".join(read_by(release, table)) for table in (SYMBOLS, OPS))
    text = f"""{symbols}
    {"func" if release == 14 else "func.func"} @f(%x: MEM, %y: MEM, %n: i32, %i: index, %if: i1) {{
      {ops}
      return
    }}"""
    for shorthand, meaning in SHORTHANDS.items():
        text = text.replace(shorthand, meaning)
    return text
