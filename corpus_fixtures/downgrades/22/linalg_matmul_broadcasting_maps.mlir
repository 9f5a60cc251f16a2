// Down to: 17 19
// A broadcast operand keeps its map in a linalg.generic; the vector runs along k.
// Wrong: broadcasting it along k instead of m.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @kernel(%a: tensor<3xf32>, %b: tensor<3x3xf32>, %c: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<3xf32>, tensor<3x3xf32>) outs(%c : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r0 : tensor<3x3xf32>
}
func.func @main() {
  %in0 = arith.constant dense<[1.75, -1.0, 2.75]> : tensor<3xf32>
  %in1 = arith.constant dense<[[-2.75, -2.5, -2.5], [-0.25, -1.75, 2.75], [2.25, -0.75, -1.0]]> : tensor<3x3xf32>
  %in2 = arith.constant dense<[[-1.25, 1.5, 1.25], [-2.0, -0.25, 1.75], [0.75, 2.0, 1.5]]> : tensor<3x3xf32>
  %out0 = call @kernel(%in0, %in1, %in2) : (tensor<3xf32>, tensor<3x3xf32>, tensor<3x3xf32>) -> (tensor<3x3xf32>)
  %any0 = tensor.cast %out0 : tensor<3x3xf32> to tensor<*xf32>
  call @printMemrefF32(%any0) : (tensor<*xf32>) -> ()
  return
}
