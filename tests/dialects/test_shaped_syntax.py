"""The custom syntax of the dialects on memrefs, tensors, vectors and shapes, against each real release."""

import re

import pytest

from irupgrade.revisions import RELEASES
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by, read_by

VALUES = {
    "n": "index",
    "i": "i32",
    "x": "f32",
    "c": "i1",
    "m": "memref<4x4xf32>",
    "d": "memref<?x4xf32>",
    "b": "memref<64xi8>",
    "g": "memref<1xi32>",
    "f": "memref<4x4xf32, 1>",
    "t": "tensor<4x4xf32>",
    "u": "tensor<4xf32>",
    "q": "tensor<4x4xi8>",
    "z": "tensor<4x4xi32>",
    "h": "tensor<1x4x4xf32>",
    "e": "tensor<1x4x4x1xf32>",
    "k": "tensor<1x1x1x1xf32>",
    "o": "tensor<1x1xf32>",
    "v": "vector<4xf32>",
    "w": "vector<4x4xf32>",
    "p": "vector<4xi1>",
    "r": "vector<2x4xi1>",
    "s": "!shape.shape",
    "y": "!shape.witness",
}
ALIASES = """
#id = affine_map<(i, j) -> (i, j)>
#a = affine_map<(i, j, k) -> (i, k)>
#at = affine_map<(i, j, k) -> (k, i)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
#two = affine_map<(i)[s] -> (i + s, 4)>
"""

# Each starts with the releases that read it. `$t` is the type of `%t`.
MEMORY = """
14-22 memref.alloc(%n) {alignment = 8} : $d
14-22 memref.alloca_scope { memref.store %x, %m[%n, %n] : $m }
14-22 memref.alloca_scope -> f32 { memref.alloca_scope.return %x : f32 }
14-22 memref.collapse_shape %m [[0, 1]] : $m into memref<16xf32>
14-18 memref.expand_shape %b [[0, 1]] : $b into memref<8x8xi8>
19-22 memref.expand_shape %b [[0, 1]] output_shape [8, 8] : $b into memref<8x8xi8>
14-22 memref.dma_start %m[%n, %n], %f[%n, %n], %n, %g[%n], %n, %n : $m, $f, $g  memref.dma_wait %g[%n], %n : $g
14-22 memref.generic_atomic_rmw %g[%n] : $g { ^bb0(%old: i32): memref.atomic_yield %old : i32 }
14-22 memref.atomic_rmw muli %i, %g[%n] : (i32, $g) -> i32
14-22 memref.prefetch %m[%n, %n], write, locality<2>, data : $m
14-22 memref.view %b[%n][%n] : $b to $d
14-15 memref.transpose %m (i, j) -> (j, i) : $m to memref<4x4xf32, affine_map<(i, j) -> (j * 4 + i)>>
18-22 memref.transpose %m (i, j) -> (j, i) : $m to memref<4x4xf32, strided<[1, 4]>>
14-22 memref.subview %d[0, 0] [%n, 4] [1, 1] : $d to $d
14-22 memref.reinterpret_cast %m to offset: [0], sizes: [%n, 4], strides: [4, 1] : $m to $d
16-22 memref.extract_strided_metadata %g : $g -> memref<i32>, index, index, index
14-22 tensor.collapse_shape %t [[0, 1]] : $t into tensor<16xf32>
14-22 tensor.extract_slice %t[%n, 0] [1, 4] [1, 1] : $t to $u
14-22 tensor.insert_slice %u into %t[%n, 0] [1, 4] [1, 1] : $u into $t
14-22 tensor.from_elements %x, %x : tensor<2xf32>
14-22 tensor.generate %n { ^bb0(%at: index): tensor.yield %x : f32 } : tensor<?xf32>
14-22 tensor.pad %u nofold low[1] high[%n] { ^bb0(%at: index): tensor.yield %x : f32 } : $u to tensor<?xf32>
16-20 tensor.pack %u padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %u2 : $u -> tensor<1x4xf32>
21-22 linalg.pack %u padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %u2 : $u -> tensor<1x4xf32>
14-19 bufferization.to_memref %t : $m  bufferization.to_tensor %m : $m
21-22 bufferization.to_buffer %t read_only : $t to $m  bufferization.to_tensor %m restrict : $m to $t
15-22 bufferization.alloc_tensor(%n) : tensor<?xf32>  bufferization.alloc_tensor() copy(%u) : $u
17-22 bufferization.dealloc (%m, %f : $m, $f) if (%c, %c) retain (%g : $g)  bufferization.dealloc
18-22 bufferization.materialize_in_destination %t in writable %m : ($t, $m) -> ()
"""
LINALG = """
14-15 linalg.init_tensor [%n, 4] : tensor<?x4xf32>
14-14 linalg.tiled_loop (%at) = (%n) to (%n) step (%n) ins (%a = %m: $m) outs (%z0 = %t: $t) { linalg.yield %z0 : $t }
14-14 linalg.fill(%x, %t) : f32, $t -> $t
15-22 linalg.fill ins(%x : f32) outs(%t : $t) -> $t
15-22 linalg.copy ins(%m : $m) outs(%f : $f)
14-22 linalg.matmul {note} ins(%t, %t : $t, $t) outs(%t : $t) -> $t
14-22 linalg.matmul ins(%q, %q : $q, $q) outs(%z : $z) -> $z
15-22 linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%q, %q : $q, $q) outs(%t : $t) -> $t
17-22 linalg.matmul {cast = #linalg.type_fn<cast_signed>} ins(%q, %q : $q, $q) outs(%t : $t) -> $t
20-22 linalg.matmul indexing_maps = [#at, #b, #c] ins(%m, %m : $m, $m) outs(%m : $m)
21-22 linalg.contract indexing_maps = [#a, #b, #c] ins(%m, %m : $m, $m) outs(%m : $m)
14-22 linalg.batch_matmul ins(%h, %h : $h, $h) outs(%h : $h) -> $h
14-22 linalg.quantized_matmul ins(%q, %q, %i, %i : $q, $q, i32, i32) outs(%z : $z) -> $z
14-22 linalg.matvec ins(%t, %u : $t, $u) outs(%u : $u) -> $u
14-22 linalg.conv_2d_nhwc_hwcf {WINDOW} ins(%e, %k : $e, $k) outs(%e : $e) -> $e
14-22 linalg.pooling_nhwc_max {WINDOW} ins(%e, %o : $e, $o) outs(%e : $e) -> $e
15-20 linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%t, %x : $t, f32) outs(%t : $t) -> $t
17-22 linalg.exp ins(%m : $m) outs(%m : $m)  linalg.div ins(%z, %z : $z, $z) outs(%z : $z) -> $z
21-22 linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%m, %m : $m, $m) outs(%m : $m)
17-22 linalg.softmax dimension(1) ins(%t : $t) outs(%t : $t) -> $t
14-22 linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"], doc = "a"} outs(%z : $z)
        attrs = {note} { ^bb0(%out: i32): %0 = linalg.index 0 : index linalg.yield %i : i32 } -> $z
16-22 linalg.map { arith.addf } ins(%t, %t : $t, $t) outs(%t : $t)
16-22 linalg.reduce { arith.subf } ins(%t : $t) outs(%u : $u) dimensions = [1]
16-22 linalg.reduce ins(%t : $t) outs(%u : $u) dimensions = [1] (%in: f32, %out: f32) { linalg.yield %in : f32 }
16-22 linalg.transpose ins(%t : $t) outs(%t : $t) permutation = [1, 0]
16-22 linalg.broadcast ins(%u : $u) outs(%t : $t) dimensions = [0]
"""
AFFINE = """
14-22 affine.apply affine_map<(i)[s] -> (i floordiv 2 - s)>(%n)[%n]  affine.min #two(%n)[%n]
14-22 affine.load %m[%n + 1, symbol(%n) mod 2] : $m  affine.store %x, %m[0, %n * -2] : $m
14-22 affine.vector_load %m[%n, 0] : $m, $v  affine.vector_store %v, %m[%n, 0] : $m, $v
14-22 affine.prefetch %m[%n, 0], read, locality<1>, instr : $m
14-22 affine.dma_start %m[%n, 0], %f[0, %n], %g[0], %n : $m, $f, $g  affine.dma_wait %g[0], %n : $g
14-22 affine.for %at = -1 to %n step 2 {}  affine.for %at = max #two(%n)[%n] to min #two(%n)[%n] {} {note}
14-22 affine.for %at = 0 to 4 iter_args(%sum = %x) -> f32 { affine.yield %sum : f32 }
14-22 affine.if affine_set<(i)[s] : (i - s >= 0, i == 0)>(%n)[%n] {} else {}
14-22 affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 } else { affine.yield %x : f32 }
14-22 affine.parallel (%j, %l) = (0, max(%n, 1)) to (symbol(%n), 8) step (1, 2) {}
14-22 affine.parallel (%j) = (0) to (4) reduce ("mulf") -> f32 { affine.yield %x : f32 }
16-19 affine.delinearize_index %n into (%n, %n) : index, index
20-22 affine.delinearize_index %n into (%n, 4) : index, index  affine.linearize_index [%n, %n] by (2, %n) : index
"""
VECTOR = """
14-22 vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]}
        %w, %w, %w : $w, $w into $w
14-22 vector.outerproduct %v, %v, %w : $v, $v  vector.outerproduct %v, %x : $v, f32
14-14 vector.reduction "add", %v, %x : $v into f32
15-22 vector.reduction <add>, %v, %x : $v into f32
15-22 vector.multi_reduction <mul>, %w, %v [0] : $w to $v
14-17 vector.extract %w[1] : $w
18-22 vector.extract %w[1, %n] : f32 from $w
14-22 vector.insert %v, %w[1] : $v into $w
14-22 vector.shuffle %v, %v [0, 7] : $v, $v
14-22 vector.transpose %w, [1, 0] : $w to $w  vector.constant_mask [2] : $p
14-22 vector.transfer_read %m[%n, %n], %x, %p : $m, $v
14-22 vector.transfer_read %t[%n, %n], %x {in_bounds = [true], permutation_map = affine_map<(i, j) -> (0)>} : $t, $v
16-22 vector.transfer_read %t[%n, %n], %x, %r {permutation_map = affine_map<(i, j) -> (j, i)>} : $t, vector<4x2xf32>
14-22 vector.transfer_write %v, %m[%n, %n], %p : $v, $m  vector.transfer_write %w, %t[%n, %n] : $w, $t
14-22 vector.maskedload %m[%n, %n], %p, %v : $m, $p, $v into $v
14-22 vector.print %x : f32
18-22 vector.print str "a"  vector.print punctuation <comma>
16-22 vector.mask %p { %0 = vector.reduction <add>, %v : $v into f32 } : $p -> f32
15-19 vector.warp_execute_on_lane_0(%n)[4] args(%x : f32) -> (f32) { ^bb0(%in: f32): vector.yield %in : f32 }
19-22 vector.from_elements %x, %x : vector<2xf32>
21-22 vector.to_elements %v : $v
"""
SHAPE = """
14-22 shape.const_shape [1, 2] : $s  shape.const_size 3  shape.broadcast %s, %s : $s, $s -> $s
14-22 shape.assuming %y -> (f32) { shape.assuming_yield %x : f32 }  shape.assuming %y {}
14-22 shape.reduce(%s, %x) : $s -> f32 { ^bb0(%at: index, %size: !shape.size, %sum: f32): shape.yield %sum : f32 }
"""
SYMBOLS = """
14-22 memref.global "private" constant @a : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 8}
14-22 memref.global @a : memref<2xf32> = uninitialized
15-22 shape.function_library @l { func @f(%s: !shape.shape) -> !shape.shape { return %s : !shape.shape } }
        mapping {my.op = @f}
15-22 ml_program.global private mutable @a(dense<1> : tensor<i32>) : tensor<i32>
      ml_program.func @f() { %0 = ml_program.global_load @a : tensor<i32> ml_program.return }
      ml_program.subgraph @g() {
        %0, %1 = ml_program.global_load_graph @a ordering(() -> !ml_program.token) : tensor<i32>
        ml_program.output
      }
"""


def in_function(text, release):
    text = re.sub(r"\$(\w)", lambda found: VALUES[found[1]], text)
    text = text.replace("WINDOW", "dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>")
    values = {**VALUES, "u2": "tensor<1x4xf32>"}
    arguments = ", ".join(f"%{name}: {type}" for name, type in values.items() if re.search(rf"%{name}\b", text))
    return f"{'func' if release == 14 else 'func.func'} @f({arguments}) {{\n{text}\nreturn\n}}"


def module_for(release):
    bodies = [in_function(each, release) for each in read_by(release, MEMORY + LINALG + AFFINE + VECTOR + SHAPE)]
    return ALIASES + "\n".join(f"module {{\n{body}\n}}" for body in bodies + read_by(release, SYMBOLS))


@pytest.mark.parametrize("release", RELEASES)
def test_ops_are_read_as_the_release_reads_them(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", RELEASES)
def test_ops_are_printed_as_the_release_reads_them(release):
    assert_printed_for(release, module_for(release))
