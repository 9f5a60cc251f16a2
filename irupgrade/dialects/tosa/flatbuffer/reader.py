"""From the records of a file to a module, in the forms of the layout's release."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from irupgrade import ir
from irupgrade.schema import op_history

from .attributes import may_be_left_out, read_attributes
from .constant_fields import read_constants
from .decoding import Buffer
from .graphs import Graph, Graphs, in_order
from .layout import Damaged, Field, Layout, Record, Unsupported
from .names import Names, identifiers, location_of
from .tensor_data import read_elements
from .tensor_types import is_unsigned, rank_of_shape, type_of
from .variables import access_name, declaration

_CONSTANTS = ("const", "const_shape")
_COPIES = ("identity", "variable_read", "variable_write")
_FIRST_WITH_VALUES = 21  # the `value` of a constant is renamed


class ModuleReader:
    def __init__(self, file: Record, buffer: Buffer, layout: Layout, name: str) -> None:
        self.layout, self.graphs, self._buffer = layout, Graphs(file), buffer
        self.open_blocks: set[int] = set()
        self._module = ir.Module(name)
        self._body = self._module.root.add_region().add_block()
        self._first_function: ir.Op | None = None
        self._symbols = Names()
        self._variables: dict[str, tuple[ir.StringAttr, ir.Type]] = {}
        self._first_equal: dict[ir.Node, Any] = {}

    def read(self) -> ir.Module:
        self._module.root.location = ir.UNKNOWN_LOC
        for name, graph in self.graphs.outermost():
            symbol = ir.StringAttr(self._symbols.fresh(name or "graph"))
            function = ir.Op("func.func", attributes={"sym_name": symbol}, location=ir.UNKNOWN_LOC)
            self._body.insert(function)
            self._first_function = self._first_function or function
            block = function.add_region().add_block()
            _GraphReader(self, graph, block).read("func.return")
            types = (tuple(each.type for each in values) for values in (block.arguments, block.terminator.operands))
            function.attributes["function_type"] = ir.TypeAttr(ir.FunctionType(*types))
            for attribute, side in (("arg_attrs", "inputs"), ("res_attrs", "outputs")):
                if graph.block[side]:
                    function.attributes[attribute] = identifiers(graph.block[side])
        return self._module

    def shared(self, node: ir.Node) -> Any:
        """Equal ops are checked and written once, if they share their attributes and types."""
        return node if isinstance(node, ir.DenseElementsAttr) else self._first_equal.setdefault(node, node)

    def elements(self, tensor: Record) -> ir.Attribute | None:
        """None for a tensor without data. In a file of more than 2 GiB, the data lies after the flatbuffer."""
        type, data = type_of(tensor), tensor["data"]
        if tensor.get("offset", 0) > 1:
            data = self._buffer.part(tensor["offset"], tensor["size"])
        if not isinstance(type, ir.ShapedType):
            type = ir.TensorType((rank_of_shape(type) or 0,), ir.INDEX)
        return read_elements(data, type, self.layout) if len(data) or 0 in (type.shape or ()) else None

    def variable(self, tensor: Record) -> ir.StringAttr:
        """Each graph that uses a variable declares it, and MLIR does so once."""
        name, type = tensor["variable_name"] or tensor["name"], type_of(tensor)
        if name not in self._variables:
            symbol = ir.StringAttr(self._symbols.fresh(name or "variable"))
            self._variables[name] = symbol, type
            op = declaration(symbol, type, self.elements(tensor), self.layout.release)
            op.location = location_of([tensor["name"]])
            self._body.insert(op, self._first_function)
        if self._variables[name][1] != type:
            raise Damaged(f"the variable `{name}` has two types")
        return self._variables[name][0]


class _GraphReader:
    def __init__(self, module: ModuleReader, graph: Graph, block: ir.Block, outer: _GraphReader | None = None) -> None:
        self._outer = outer
        self._module, self._layout, self._graph, self._block = module, module.layout, graph, block
        self._tensors = {each["name"]: each for each in (*graph.block["tensors"], *graph.block.get("shapes", ()))}
        self._variables = {name: module.variable(each) for name, each in self._tensors.items() if each.get("variable")}
        self._values: dict[str, ir.Value] = {}
        self._location: ir.Location = ir.UNKNOWN_LOC

    def read(self, terminator: str) -> None:
        source = self._graph.block
        if id(source) in self._module.open_blocks:
            raise Damaged(f"the graph `{source['name']}` contains itself")
        if len(self._module.open_blocks) > ir.MAX_NESTING // 2:
            raise RecursionError
        self._module.open_blocks.add(id(source))
        for name in source["inputs"]:
            self._define(name, self._block.add_argument(self._type(name), location_of([name])))
        for operator in in_order(source["operators"], {*source["inputs"], *self._variables}):
            self._location = location_of(operator["outputs"])
            try:
                self._operator(operator)
            except Unsupported as error:
                raise Unsupported(f"{operator['op']}: {error.message}", error.remedy) from None
        self._location = ir.UNKNOWN_LOC
        self._add(terminator, [self._use(name) for name in source["outputs"]])
        self._module.open_blocks.remove(id(source))

    def _add(
        self, name: str, operands: Sequence[ir.Value], types: Sequence[ir.Type] = (), /, **attributes: ir.Attribute
    ) -> ir.Op:
        shared = self._module.shared
        attributes = {key: shared(value) for key, value in attributes.items()}
        op = ir.Op(name, operands, map(shared, types), attributes, self._location)
        self._block.insert(op)
        return op

    def _type(self, name: str) -> ir.Type:
        if name not in self._tensors:
            raise Damaged(f"the tensor `{name}` is not declared")
        type: ir.Type = self._module.shared(type_of(self._tensors[name]))
        return type

    def _constant(self, elements: ir.Attribute, type: ir.Type) -> ir.Value:
        name = "tosa.const" if isinstance(type, ir.TensorType) else "tosa.const_shape"
        key = "values" if self._layout.release >= _FIRST_WITH_VALUES else "value"
        return self._add(name, [], [type], **{key: elements}).result

    def _use(self, name: str) -> ir.Value:
        """Any op may read a variable, and a tensor with data needs no operator."""
        if name not in self._tensors and self._outer:  # older serialisers let a branch use what is around it
            return self._outer._captured(name)
        if name in self._variables:
            read = access_name("read", self._layout.release)
            return self._add(read, [], [self._type(name)], name=self._variables[name]).result
        if name not in self._values:
            type = self._type(name)
            elements = self._module.elements(self._tensors[name])
            if elements is None:
                raise Damaged(f"the tensor `{name}` has no data, and is not computed before it is used")
            self._values[name] = constant = self._constant(elements, type)
            assert constant.defining_op
            constant.defining_op.location = location_of([name])
        return self._values[name]

    def _captured(self, name: str) -> ir.Value:
        if name in self._variables:
            raise Damaged(f"a graph uses the variable `{name}`, and does not declare it")
        return self._use(name)

    def _define(self, name: str, value: ir.Value) -> None:
        if name in self._variables:
            self._add(access_name("write", self._layout.release), [value], name=self._variables[name])
        elif self._values.setdefault(name, value) is not value:
            raise Damaged(f"the tensor `{name}` gets its value twice")

    def _operator(self, operator: Record) -> None:
        name, inputs, outputs = operator["op"], operator["inputs"], operator["outputs"]
        if name is None:
            raise Damaged("an operator does not say which it is")
        if name in _CONSTANTS or name == "variable":
            for each in (each for each in outputs if each not in self._variables):
                self._use(each)
            return
        operands = [self._use(each) for each in inputs]
        if name in _COPIES and len(inputs) == len(outputs) == 1 and self._variables.keys() & {*inputs, *outputs}:
            results = operands
        elif self._layout.release not in op_history(f"tosa.{name}"):
            raise Unsupported(f"LLVM has no such op for TOSA {self._layout.version}")
        else:
            results = self._op(name, operator["attribute"], operands, [self._type(each) for each in outputs])
        for each, result in zip(outputs, results, strict=True):
            self._define(each, result)

    def _fields(self, name: str, attribute: tuple[str, Record] | None) -> tuple[list[Field], Record]:
        layout = self._layout
        table, unused = layout.operators[name]
        fields = [each for each in layout.attributes.get(table, ()) if each.name not in unused]
        if attribute and set(fields) <= set(layout.attributes[attribute[0]]):
            return fields, attribute[1]
        if attribute or not all(map(may_be_left_out, fields)):
            raise Damaged(f"an operator `{name}` does not have its own attributes")
        return fields, {}

    def _op(
        self, name: str, attribute: tuple[str, Record] | None, operands: list[ir.Value], types: list[ir.Type]
    ) -> list[ir.Value]:
        fields, record = self._fields(name, attribute)
        forms = {each.form for each in fields}
        element = ir.element_of(operands[0].type) if operands else None
        if element and "operand" in forms:
            operands += [self._constant(each, each.type) for each in read_constants(name, record, element)]
        computed = types
        if "sign" in forms and operands and len(types) == 1:  # the flags of 0.80 are types in its LLVM
            operands[0] = self._bitcast(operands[0], _with_sign(operands[0].type, record["input_unsigned"]))
            computed = [_with_sign(types[0], record["output_unsigned"])]
        regions = [self._region(record[each.name]) for each in fields if each.form == "region"]
        op = self._add(f"tosa.{name}", operands, computed, **read_attributes(fields, record, element))
        for region in regions:
            op.add_region(region)
        return [self._bitcast(result, type) for result, type in zip(op.results, types, strict=True)]

    def _region(self, name: str) -> ir.Region:
        region, graph = ir.Region(), self._module.graphs.named(name, self._graph)
        _GraphReader(self._module, graph, region.add_block(), self).read("tosa.yield")
        return region

    def _bitcast(self, value: ir.Value, type: ir.Type) -> ir.Value:
        return value if value.type == type else self._add("tensor.bitcast", [value], [type]).result


def _with_sign(type: ir.Type, unsigned: bool) -> ir.Type:
    if unsigned and isinstance(type, ir.TensorType) and isinstance(type.element, ir.IntegerType):
        return type if is_unsigned(type) else replace(type, element=ir.IntegerType(type.element.width, "u"))
    return type
