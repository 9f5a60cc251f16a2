"""How the loops of an `scf.parallel` are mapped to a GPU.

The step is not among those of gpu, since a module with the old form need hold nothing of that dialect.
"""

from irupgrade import ir
from irupgrade.chain import Blocked, Step, convert_attributes
from irupgrade.revisions import OLDEST

_PROCESSORS = ("block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential")
_MAPS = ("map", "bound")


def _to_attribute(loop: ir.Attribute) -> ir.Attribute:
    from irupgrade.text.nodes.printer import NodePrinter  # slow to import, and every run loads this folder

    fields = dict(loop.entries) if isinstance(loop, ir.DictionaryAttr) else {}
    processor = fields.get("processor")
    if not isinstance(processor, ir.IntegerAttr) or processor.value not in range(len(_PROCESSORS)):
        return loop
    if not all(isinstance(fields.get(name), ir.AffineMapAttr) for name in _MAPS):
        return loop
    printer = NodePrinter(OLDEST)
    map, bound = (printer(fields[name]).removeprefix("affine_map<").removesuffix(">") for name in _MAPS)
    body = f"loop_dim_map<processor = {_PROCESSORS[processor.value]}, map = {map}, bound = {bound}>"
    return ir.DialectAttr("gpu", (body,))


def _to_dictionary(loop: ir.Attribute) -> ir.Attribute:
    from irupgrade.text.nodes.attribute_parser import parse_attribute
    from irupgrade.text.nodes.parameters import parameters_of

    if not isinstance(loop, ir.DialectAttr) or (loop.dialect, loop.mnemonic) != ("gpu", "loop_dim_map"):
        return loop
    written = {name: values[0][0] for name, values in parameters_of(loop).items()}
    if written.keys() != {"processor", *_MAPS} or written["processor"] not in _PROCESSORS:
        raise Blocked("its `mapping` does not give a processor, a map and a bound for each loop")
    maps = {name: parse_attribute(f"affine_map<{written[name]}>", ir.Module("")) for name in _MAPS}
    return ir.DictionaryAttr.of({"processor": ir.IntegerAttr(_PROCESSORS.index(written["processor"])), **maps})


def _to_attributes(mapping: ir.Attribute) -> ir.Attribute | None:
    return ir.ArrayAttr(tuple(map(_to_attribute, mapping.items))) if isinstance(mapping, ir.ArrayAttr) else None


def _to_dictionaries(mapping: ir.Attribute) -> ir.Attribute | None:
    return ir.ArrayAttr(tuple(map(_to_dictionary, mapping.items))) if isinstance(mapping, ir.ArrayAttr) else None


parallel_mapping = Step(
    id="scf.parallel-mapping",
    release=15,
    as_is="misread",
    reason="Each loop's entry in the `mapping` of `parallel` is a `#gpu.loop_dim_map`, and no longer a dictionary.",
    action=convert_attributes(["scf.parallel"], ["mapping"], _to_attributes),
    back=convert_attributes(["scf.parallel"], ["mapping"], _to_dictionaries),
    example="""
        "scf.parallel"(%lower, %upper, %step) ({
        ^bb0(%i: index):
          "scf.yield"() : () -> ()
        }) {mapping = [{bound = affine_map<(d0) -> (d0)>, map = affine_map<(d0) -> (d0 * 2)>, processor = 4}],
            operand_segment_sizes = dense<[1, 1, 1, 0]> : vector<4xi32>} : (index, index, index) -> ()
    """,
)
