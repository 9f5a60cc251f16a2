// Down to: 17 19
// A transposed right operand becomes batch_matmul_transpose_b; one shared by all batches needs a linalg.generic.
// Wrong: keeping linalg.batch_matmul, which ignores indexing_maps.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @kernel(%a: tensor<2x2x2xf32>, %b: tensor<2x2x2xf32>, %c: tensor<2x2x2xf32>, %d: tensor<2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
  %r0 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%c : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %r1 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, k, m)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %d : tensor<2x2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %r0, %r1 : tensor<2x2x2xf32>, tensor<2x2x2xf32>
}
func.func @main() {
  %in0 = arith.constant dense<[[[-2.0, 1.5], [3.0, -2.5]], [[-1.0, -2.25], [0.75, 3.0]]]> : tensor<2x2x2xf32>
  %in1 = arith.constant dense<[[[0.5, 1.25], [3.0, 0.5]], [[0.5, 1.0], [1.5, -1.5]]]> : tensor<2x2x2xf32>
  %in2 = arith.constant dense<[[[-1.25, 1.5], [1.25, -2.0]], [[-0.25, 1.75], [0.75, 2.0]]]> : tensor<2x2x2xf32>
  %in3 = arith.constant dense<[[-1.25, -0.75], [-2.25, 2.75]]> : tensor<2x2xf32>
  %out0, %out1 = call @kernel(%in0, %in1, %in2, %in3) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>, tensor<2x2x2xf32>, tensor<2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>)
  %any0 = tensor.cast %out0 : tensor<2x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any0) : (tensor<*xf32>) -> ()
  %any1 = tensor.cast %out1 : tensor<2x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any1) : (tensor<*xf32>) -> ()
  return
}
