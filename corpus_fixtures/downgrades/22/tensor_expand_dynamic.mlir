// Down to: 17 19
// 17 infers the one dynamic size of each group, so output_shape and its operands go.
// Wrong: removing the attribute but not the operands.
func.func private @printMemrefI32(tensor<*xi32>)
func.func @kernel(%a: tensor<?x?xi32>, %b: index, %c: index) -> (tensor<?x2x?xi32>, index) {
  %r0 = tensor.expand_shape %a [[0], [1, 2]] output_shape [%b, 2, %c] : tensor<?x?xi32> into tensor<?x2x?xi32>
  %c2 = arith.constant 2 : index
  %r1 = tensor.dim %r0, %c2 : tensor<?x2x?xi32>
  return %r0, %r1 : tensor<?x2x?xi32>, index
}
func.func @main() {
  %static0 = arith.constant dense<[[-363, 82, 367, 321, 282, -436], [-239, -380, 7, 279, -40, -17]]> : tensor<2x6xi32>
  %in0 = tensor.cast %static0 : tensor<2x6xi32> to tensor<?x?xi32>
  %in1 = arith.constant 2 : index
  %in2 = arith.constant 3 : index
  %out0, %out1 = call @kernel(%in0, %in1, %in2) : (tensor<?x?xi32>, index, index) -> (tensor<?x2x?xi32>, index)
  %any0 = tensor.cast %out0 : tensor<?x2x?xi32> to tensor<*xi32>
  call @printMemrefI32(%any0) : (tensor<*xi32>) -> ()
  vector.print %out1 : index
  return
}
