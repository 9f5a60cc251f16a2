// Down to: 15 17
func.func private @printMemrefF32(tensor<*xf32>)

func.func @joined(%a: tensor<2x?xf32>, %b: tensor<2x1xf32>, %n: index) -> tensor<2x?xf32> {
  %nine = arith.constant 9.0 : f32
  %c = tensor.splat %nine[%n] : tensor<2x?xf32>
  %0 = tensor.concat dim(1) %b, %a, %c, %b : (tensor<2x1xf32>, tensor<2x?xf32>, tensor<2x?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[[5.0], [6.0]]> : tensor<2x1xf32>
  %n = arith.constant 3 : index
  %any = tensor.cast %a : tensor<2x2xf32> to tensor<2x?xf32>
  %0 = call @joined(%any, %b, %n) : (tensor<2x?xf32>, tensor<2x1xf32>, index) -> tensor<2x?xf32>
  %shown = tensor.cast %0 : tensor<2x?xf32> to tensor<*xf32>
  call @printMemrefF32(%shown) : (tensor<*xf32>) -> ()
  return
}
