"""The sizes of an op's operand groups. TableGen generates them, so the ops of every dialect changed alike."""

from irupgrade import ir
from irupgrade.chain import Step, convert_attributes, rename_attributes, to_dense_array, to_dense_elements

_CAMEL_CASE = {"operand_segment_sizes": "operandSegmentSizes", "result_segment_sizes": "resultSegmentSizes"}
_OF_AUGUST_2023 = {"odsOperandSegmentSizes": "operandSegmentSizes", "odsResultSegmentSizes": "resultSegmentSizes"}

segment_sizes_array = Step(
    id="builtin.segment-sizes-array",
    release=16,
    upstream="D131803",
    landed=("2022-07-28", "2022-08-13"),
    reason="Segment sizes go from a dense vector to a dense array.",
    action=convert_attributes(["*"], _CAMEL_CASE, to_dense_array(ir.I32)),
    back=convert_attributes(["*"], _CAMEL_CASE, to_dense_elements(ir.VectorType, ir.I32)),
    in_checks=[
        (r"(_segment_sizes = )dense<\[([\d, ]+)\]> : vector<\d+xi32>", r"\1array<i32: \2>"),
        (
            r"(_segment_sizes = )dense<(\d+)> : vector<(\d\d?)xi32>",
            lambda found: f"{found[1]}array<i32: {', '.join([found[2]] * int(found[3]))}>",
        ),
    ],
    example='%0 = "memref.alloc"() {operand_segment_sizes = dense<0> : vector<2xi32>} : () -> memref<4xf32>',
)

segment_sizes_camel_case = Step(
    id="builtin.segment-sizes-camel-case",
    release=17,
    landed=("2023-07-31", "2023-08-11"),
    as_is="understood",
    reason="`operand_segment_sizes` and `result_segment_sizes` are renamed in camel case.",
    action=rename_attributes(["*"], _OF_AUGUST_2023 | _CAMEL_CASE),
    back=rename_attributes(["*"], {new: old for old, new in _CAMEL_CASE.items()}),
    lingers=True,
    in_checks=[(r"\b(operand|result)_segment_sizes\b", r"\1SegmentSizes")],
    example='%0 = "memref.alloc"(%n) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xf32>',
)
