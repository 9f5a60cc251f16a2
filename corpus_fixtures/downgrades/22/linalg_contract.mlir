// Down to: 17 19
// linalg.contract becomes a linalg.generic: dimensions absent from the result reduce, and operands widen before the product.
// Wrong: multiplying in i8; batch_matmul because the shapes fit.
func.func private @printMemrefI32(tensor<*xi32>)
func.func @kernel(%a: tensor<2x2x2xi8>, %b: tensor<2x2x2xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r0 = linalg.contract indexing_maps = [affine_map<(k, b, m, n) -> (m, b, k)>, affine_map<(k, b, m, n) -> (b, n, k)>, affine_map<(k, b, m, n) -> (b, m, n)>] ins(%a, %b : tensor<2x2x2xi8>, tensor<2x2x2xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r0 : tensor<2x2x2xi32>
}
func.func @main() {
  %in0 = arith.constant dense<[[[-60, -96], [2, -68]], [[125, 102], [113, 66]]]> : tensor<2x2x2xi8>
  %in1 = arith.constant dense<[[[-100, -82], [-85, 56]], [[-42, 29], [0, -20]]]> : tensor<2x2x2xi8>
  %in2 = arith.constant dense<[[[-257, 106], [57, -367]], [[-122, 437], [118, -15]]]> : tensor<2x2x2xi32>
  %out0 = call @kernel(%in0, %in1, %in2) : (tensor<2x2x2xi8>, tensor<2x2x2xi8>, tensor<2x2x2xi32>) -> (tensor<2x2x2xi32>)
  %any0 = tensor.cast %out0 : tensor<2x2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%any0) : (tensor<*xi32>) -> ()
  return
}
