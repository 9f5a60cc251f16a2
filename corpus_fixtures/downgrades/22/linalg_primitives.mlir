// Down to: 15
func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %x = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], [[7.0, 8.0], [9.0, 10.0], [11.0, 13.0]]]> : tensor<2x3x2xf32>
  %0 = tensor.empty() : tensor<3x2x2xf32>
  %rotated = linalg.transpose ins(%x : tensor<2x3x2xf32>) outs(%0 : tensor<3x2x2xf32>) permutation = [1, 2, 0]
  %zeros = arith.constant dense<0.0> : tensor<3x2xf32>
  %sums = linalg.reduce { arith.addf } ins(%rotated : tensor<3x2x2xf32>) outs(%zeros : tensor<3x2xf32>) dimensions = [1]
  %spread = linalg.broadcast ins(%sums : tensor<3x2xf32>) outs(%0 : tensor<3x2x2xf32>) dimensions = [2]
  %less = linalg.map { arith.subf } ins(%spread, %rotated : tensor<3x2x2xf32>, tensor<3x2x2xf32>) outs(%0 : tensor<3x2x2xf32>)
  %shown = tensor.cast %less : tensor<3x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%shown) : (tensor<*xf32>) -> ()
  return
}
