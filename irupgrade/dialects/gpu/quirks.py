"""What the core has to know of the gpu dialect, and its schema does not say."""

from __future__ import annotations

import re
from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

_MATRIX = re.compile(r"mma_matrix\s*<(?:\s*\d+\s*x)+\s*(?:(f\d+)|([su]?)i(\d+))\s*,")


class GpuQuirks(Quirks):
    undeclared_attributes = ("arg_attrs", "res_attrs", "sym_name", "sym_visibility", "workgroup_attributions")
    keeps_bare_enums = True
    hints = ("address_spaces", "known_cluster_size", "upper_bound")
    cpp_constraints: ClassVar = {
        "gpu::AsyncTokenType": "!gpu.async.token",
        "gpu::SparseDnTensorHandleType": "!gpu.sparse.dntensor_handle",
        "gpu::SparseSpGEMMOpHandleType": "!gpu.sparse.spgemmop_handle",
        "gpu::SparseSpMatHandleType": "!gpu.sparse.spmat_handle",
        "gpu::NamedBarrierType": "!gpu.named_barrier",
    }

    def element_type(self, type: ir.DialectType) -> ir.Type:
        found = _MATRIX.match(str(type.body[0]))
        if found is None:
            return type
        return ir.FloatType(found[1]) if found[1] else ir.IntegerType(int(found[3]), found[2])
