"""Ops and attributes that only change their names."""

from irupgrade import ir
from irupgrade.chain import Step, add_attributes, rename_attributes, rename_ops

custom_config = Step(
    id="tosa.custom-config",
    release=16,
    reason="`custom` needs a `config` and `implementation_attrs`.",
    action=add_attributes(["tosa.custom"], dict.fromkeys(["config", "implementation_attrs"], ir.StringAttr(""))),
    example='%0 = "tosa.custom"(%x) {identifier = "fuse"} : (tensor<4xf32>) -> tensor<4xf32>',
)

custom_names = Step(
    id="tosa.custom-names",
    release=18,
    upstream="71116",
    landed="2023-11-03",
    reason="The `identifier` and `config` of `custom` are renamed `operator_name` and `domain_name`.",
    action=rename_attributes(["tosa.custom"], {"identifier": "operator_name", "config": "domain_name"}),
    example="""
        %0 = "tosa.custom"(%x) <{config = "npu", identifier = "fuse", implementation_attrs = ""}>
            : (tensor<4xf32>) -> tensor<4xf32>
    """,
)

int_div = Step(
    id="tosa.int-div",
    release=19,
    upstream="80047",
    landed=("2024-04-05", "2024-05-08"),
    reason="`div` is renamed `int_div`.",
    action=rename_ops({"tosa.div": "tosa.int_div"}),
    example='%0 = "tosa.div"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>',
)

reduce_product = Step(
    id="tosa.reduce-product",
    release=21,
    upstream="128751",
    landed=("2025-02-26", "2025-02-27"),
    reason="`reduce_prod` is renamed `reduce_product`.",
    action=rename_ops({"tosa.reduce_prod": "tosa.reduce_product"}),
    example='%0 = "tosa.reduce_prod"(%x) <{axis = 0 : i32}> : (tensor<4xf32>) -> tensor<1xf32>',
)

intdiv = Step(
    id="tosa.intdiv",
    release=21,
    upstream="135080",
    landed=("2025-04-10", "2025-04-14"),
    reason="`int_div` is renamed `intdiv`.",
    action=rename_ops({"tosa.int_div": "tosa.intdiv"}),
    example='%0 = "tosa.int_div"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>',
)

const_values = Step(
    id="tosa.const-values",
    release=21,
    upstream="129943",
    landed=("2025-03-06", "2025-03-07"),
    reason="The `value` of `const` and `const_shape` is renamed `values`.",
    action=rename_attributes(["tosa.const", "tosa.const_shape"], {"value": "values"}),
    in_checks=[(r'(tosa\.const(?:_shape)?(?:"\(\))? +<?\{)value\b', r"\1values")],
    example='%0 = "tosa.const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>',
)
