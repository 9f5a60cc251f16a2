"""From a module that conforms to a version, in any release that holds it, to the records of a file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from irupgrade import ir
from irupgrade.errors import BlockedError, Finding
from irupgrade.ir.findings import at_op, in_file

from .attributes import require_in_range, write_attributes
from .constant_fields import write_constants
from .graphs import MAIN
from .layout import Layout, Record, Unsupported
from .names import Names, names_in, signature_names
from .tensor_data import read_elements, write_elements
from .tensor_types import is_unsigned, record_of, stored_element
from .tensors import CONSTANTS, TensorNames, elements_of, is_constant, is_relabelling, origin_of
from .variables import READS, WRITES, name_of_variable, type_of_variable

_OLDER_NAMES = {"div": "int_div"}  # of LLVM 18
_BROADCASTING = """
    add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor int_div logical_and logical_left_shift
    logical_right_shift logical_or logical_xor maximum minimum mul pow sub select equal greater greater_equal
""".split()  # noqa: SIM905
_THROUGH_1_0 = "Take the module to TOSA 1.0 first, which mends this, and that file down to 0.80."


class ModuleWriter:
    def __init__(self, module: ir.Module, layout: Layout) -> None:
        self.module, self.layout = module, layout
        self.variables: dict[str, Record] = {}
        self._regions: list[Record] = []
        self._graph_names = Names()
        self._blockers: list[Finding] = []

    def write(self) -> Record:
        for op in (each for each in self.module.root.walk() if each.name == "tosa.variable"):
            with self.reporting(op):
                self._declare(op)
        for function in self._functions():
            block = function.regions[0].entry
            with self.reporting(function):
                name = function.attribute("sym_name", ir.StringAttr).value if self._regions else MAIN
                inputs = signature_names(function, "inputs", len(block.arguments))
                outputs = signature_names(function, "outputs", len(block.terminator.operands))
                self.graph(name, block, list(zip(block.arguments, inputs, strict=True)), outputs)
        if self._blockers:
            raise BlockedError(list(dict.fromkeys(self._blockers)))
        major, minor, patch = self.layout.numbers
        version = {"major": major, "minor": minor, "patch": patch, "draft": self.layout.is_draft}
        return {"version": version, "regions": self._regions}

    @contextmanager
    def reporting(self, op: ir.Op) -> Iterator[None]:
        try:
            yield
        except Unsupported as error:
            self._blockers.append(at_op(self.module, op, error.message, error.remedy))
        except ir.Malformed as error:
            self._blockers.append(at_op(self.module, op, f"it is not valid: {error}"))

    def _declare(self, op: ir.Op) -> None:
        name = name_of_variable(op)
        tensor = {"name": next(iter(names_in(op.location)), name), "variable": True, "variable_name": name}
        self.variables[name] = tensor
        tensor |= record_of(type_of_variable(op), self.layout)
        if "initial_value" in op.attributes:
            tensor["data"] = write_elements(op.attributes["initial_value"], self.module, self.layout)

    def _functions(self) -> list[ir.Op]:
        """The main one first."""
        functions = []
        for op in (op for region in self.module.root.regions for block in region.blocks for op in block.ops):
            if op.name == "func.func" and op.regions and len(op.regions[0].blocks) == 1:
                functions.append(op)
            elif op.name != "tosa.variable":
                message = "a `.tosa` file holds only variables, and functions of one block"
                self._blockers.append(at_op(self.module, op, message))
        main = [each for each in functions if each.attributes.get("sym_name") == ir.StringAttr(MAIN)]
        if not main and len(functions) != 1:
            message = f"a `.tosa` file starts in one graph, and the module has {len(functions)} functions"
            self._blockers.append(in_file(self.module.name, message, f"Name the one to start in `{MAIN}`."))
        return main + [each for each in functions if each not in main]

    def graph(self, stem: str, block: ir.Block, inputs: Sequence[tuple[ir.Value, str]], outputs: Sequence[str]) -> str:
        """Some readers look for a graph among the regions and some among the blocks, so both have its name."""
        name = self._graph_names.fresh(stem)
        record: Record = {"name": name}
        self._regions.append({"name": name, "blocks": [record]})
        record |= _GraphWriter(self, TensorNames(block, inputs, outputs)).write(block, [each for each, _ in inputs])
        return name


class _GraphWriter:
    def __init__(self, module: ModuleWriter, names: TensorNames) -> None:
        self._module, self._layout, self._names = module, module.layout, names
        self._operators: list[Record] = []
        self._tensors: dict[str, Record] = {}
        self._seen_as: dict[str, list[ir.Type]] = {}  # by the ops that compute or use each tensor
        self._variables = {name: names.fresh(each["name"]) for name, each in module.variables.items()}

    def write(self, block: ir.Block, arguments: Sequence[ir.Value]) -> Record:
        inputs = [self._declare(self._names.of(origin_of(each)), each.type) for each in arguments]
        for op in block.ops[:-1]:
            with self._module.reporting(op):
                self._op(op)
        if block.terminator.name not in ("func.return", "tosa.yield"):
            raise ir.Malformed("a block has no terminator")
        outputs = [self._tensor(each) for each in block.terminator.operands]
        for name, value in self._names.copies.items():
            self._add("identity", [self._tensor(value)], [self._declare(name, value.type)])
        self._settle_signs()
        tensors = [each | {"name": self._variables[name]} for name, each in self._module.variables.items()]
        tensors += self._tensors.values()
        return {
            "operators": self._operators,
            "tensors": [each for each in tensors if "rank" not in each],
            "shapes": [each for each in tensors if "rank" in each],
            "inputs": inputs,
            "outputs": [given or own for given, own in zip(self._names.outputs, outputs, strict=True)],
        }

    def _declare(self, name: str, type: ir.Type) -> str:
        self._tensors[name] = tensor = {"name": name}  # at once, so that a fault is reported only here
        tensor |= record_of(type, self._layout)
        return name

    def _tensor(self, value: ir.Value) -> str:
        """A constant is written where it is first used, and so in each graph that uses it."""
        value = origin_of(value)
        name = self._names.of(value)
        if name not in self._tensors:
            if not is_constant(value):
                raise Unsupported("it uses a value that its graph is not given")
            tensor = self._tensors[self._declare(name, value.type)]
            tensor["data"] = write_elements(elements_of(value), self._module.module, self._layout)
            self._add("const_shape" if "rank" in tensor else "const", [], [name])
        return name

    def _settle_signs(self) -> None:
        """A tensor is unsigned if all ops take it so. Otherwise only the flags of `rescale` say that it is."""
        for name, types in self._seen_as.items():
            if "type" in self._tensors[name] and isinstance(element := stored_element(types[0]), ir.IntegerType):
                sign = "u" if all(map(is_unsigned, types)) else ""
                plain = ir.TensorType((), ir.IntegerType(element.width, sign))
                self._tensors[name]["type"] = record_of(plain, self._layout)["type"]

    def _add(
        self, name: str, inputs: list[str], outputs: list[str], fields: Record | None = None, like: str = ""
    ) -> None:
        table = self._layout.operators.get(like, self._layout.operators[name]).attribute
        attribute = (table, fields or {}) if table else None
        self._operators.append({"op": name, "attribute": attribute, "inputs": inputs, "outputs": outputs})

    def _op(self, op: ir.Op) -> None:
        if op.name in (*CONSTANTS, "tosa.variable") or is_relabelling(op):
            return
        outputs = [self._names.of(each) for each in op.results]
        self._tensors |= {name: {} for name in outputs}
        name = op.name.removeprefix("tosa.")
        name = _OLDER_NAMES.get(name, name)
        if op.name not in (*READS, *WRITES) and (op.dialect != "tosa" or name not in self._layout.operators):
            raise Unsupported(f"a file of TOSA {self._layout.version} has no such operator", "Write MLIR.")
        for each, result in zip(outputs, op.results, strict=True):
            self._declare(each, result.type)
        if op.name in (*READS, *WRITES):
            self._access(op, outputs)
            return
        operands, record = self._fields(name, op)
        inputs = [self._tensor(each) for each in operands]
        for each, value in zip([*inputs, *outputs], [*operands, *op.results], strict=True):
            self._seen_as.setdefault(each, []).append(value.type)
        self._add(name, inputs, outputs, record)

    def _access(self, op: ir.Op, outputs: list[str]) -> None:
        """Arm's tools have an `identity` from or to the variable's tensor, and not the operators for it."""
        variable = self._variables.get(name_of_variable(op))
        if variable is None:
            raise ir.Malformed("its variable is not declared")
        if op.name in READS:
            self._add("identity", [variable], outputs, like="variable_read")
        else:
            self._add("identity", [self._tensor(each) for each in op.operands], [variable], like="variable_write")

    def _fields(self, name: str, op: ir.Op) -> tuple[list[ir.Value], Record]:
        """And the operands that do not become fields."""
        table, unused = self._layout.operators[name]
        fields = [each for each in self._layout.attributes.get(table, ()) if each.name not in unused]
        operands, record = op.operands, write_attributes(fields, op, self._layout)
        forms = {each.form for each in fields}
        if "operand" in forms:
            operands, record = operands[:1], record | write_constants(op, self._constant)
        if "sign" in forms:
            record |= {"input_unsigned": is_unsigned(operands[0].type), "output_unsigned": is_unsigned(op.result.type)}
        broadcast = operands[:2] if name == "mul" else operands if name in _BROADCASTING else []
        if len({len(shape) for each in broadcast if (shape := each.shaped_type.shape) is not None}) > 1:
            raise Unsupported("its operands differ in rank, which the specification does not allow", _THROUGH_1_0)
        for field, region in zip([each for each in fields if each.form == "region"], op.regions, strict=False):
            block = region.entry
            inputs = [(each, "") for each in block.arguments]
            record[field.name] = self._module.graph(field.name, block, inputs, [""] * len(block.terminator.operands))
        require_in_range(fields, record)
        return operands, record

    def _constant(self, value: ir.Value) -> ir.DenseElementsAttr:
        constant = origin_of(value)
        if not is_constant(constant) or not isinstance(constant.type, ir.TensorType):
            raise Unsupported(f"an operand is not a constant, and a file of TOSA {self._layout.version} needs one")
        elements, type = elements_of(constant), ir.TensorType(constant.type.shape, stored_element(value.type))
        if isinstance(elements, ir.DenseElementsAttr):
            return elements
        data = write_elements(elements, self._module.module, self._layout)
        return read_elements(data, type, self._layout)
