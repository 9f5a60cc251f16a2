// Down to: 15 19
// Each index is scaled by the product of the sizes after it; the outermost size is optional and never used.
// Wrong: using the outermost size as a stride.
func.func @kernel(%a: index, %b: index, %c: index, %d: index) -> (index, index) {
  %r0 = affine.linearize_index disjoint [%a, %b, %c] by (4, 3, 5) : index
  %r1 = affine.linearize_index [%a, %b, %c] by (%d, 5) : index
  return %r0, %r1 : index, index
}
func.func @main() {
  %in0 = arith.constant 3 : index
  %in1 = arith.constant 2 : index
  %in2 = arith.constant 4 : index
  %in3 = arith.constant 7 : index
  %out0, %out1 = call @kernel(%in0, %in1, %in2, %in3) : (index, index, index, index) -> (index, index)
  vector.print %out0 : index
  vector.print %out1 : index
  return
}
