// Before LLVM 16 the mask of a permuted transfer is in the order of the vector.
// Wrong: leaving it, which every later release accepts when the mask is square.
func.func @main() {
  %m = memref.alloc() : memref<2x2x2xf32>
  %c0 = arith.constant 0 : index
  %p = arith.constant -1.0 : f32
  %z = arith.constant dense<0.0> : vector<2x2x2xf32>
  %v = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : vector<2x2x2xf32>
  %k = arith.constant dense<[[[0, 1], [0, 0]], [[0, 0], [0, 0]]]> : vector<2x2x2xi1>
  vector.transfer_write %v, %m[%c0, %c0, %c0] : vector<2x2x2xf32>, memref<2x2x2xf32>
  %r = vector.transfer_read %m[%c0, %c0, %c0], %p, %k {permutation_map = affine_map<(a, b, c) -> (b, c, a)>} : memref<2x2x2xf32>, vector<2x2x2xf32>
  vector.print %r : vector<2x2x2xf32>
  vector.transfer_write %z, %m[%c0, %c0, %c0] : vector<2x2x2xf32>, memref<2x2x2xf32>
  vector.transfer_write %v, %m[%c0, %c0, %c0], %k {permutation_map = affine_map<(a, b, c) -> (b, c, a)>} : vector<2x2x2xf32>, memref<2x2x2xf32>
  %s = vector.transfer_read %m[%c0, %c0, %c0], %p : memref<2x2x2xf32>, vector<2x2x2xf32>
  vector.print %s : vector<2x2x2xf32>
  return
}
