func.func @dot(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<1xf32> {
  %product = toy.mul %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %sum = toy.sum %product over 0 : tensor<4xf32> to tensor<1xf32>  // keeps the dimension
  return %sum : tensor<1xf32>
}
