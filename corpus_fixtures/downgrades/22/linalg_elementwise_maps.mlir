// Down to: 17 19
// linalg.elementwise becomes a linalg.generic with the same maps.
// Wrong: identity maps, as linalg.sub has them.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @kernel(%a: tensor<3x3xf32>, %b: tensor<3xf32>) -> tensor<3x3xf32> {
  %e = tensor.empty() : tensor<3x3xf32>
  %r0 = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%a, %b : tensor<3x3xf32>, tensor<3xf32>) outs(%e : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r0 : tensor<3x3xf32>
}
func.func @main() {
  %in0 = arith.constant dense<[[-2.0, 1.5, 3.0], [-2.5, -1.0, -2.25], [0.75, 3.0, 0.5]]> : tensor<3x3xf32>
  %in1 = arith.constant dense<[-2.75, -2.5, -2.5]> : tensor<3xf32>
  %out0 = call @kernel(%in0, %in1) : (tensor<3x3xf32>, tensor<3xf32>) -> (tensor<3x3xf32>)
  %any0 = tensor.cast %out0 : tensor<3x3xf32> to tensor<*xf32>
  call @printMemrefF32(%any0) : (tensor<*xf32>) -> ()
  return
}
