// TOSA before the changes of version 1.0.
func.func @main(%a: tensor<1x2x3xi8>, %b: tensor<1x3x2xi8>) -> tensor<4xi32> {
  %product = "tosa.matmul"(%a, %b) {quantization_info = #tosa.matmul_quant<a_zp = 3, b_zp = -2>} : (tensor<1x2x3xi8>, tensor<1x3x2xi8>) -> tensor<1x2x2xi32>
  %bias = "tosa.const"() {value = dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>} : () -> tensor<1x2x2xi32>
  %sum = "tosa.add"(%product, %bias) : (tensor<1x2x2xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  %flat = "tosa.reshape"(%sum) {new_shape = array<i64: 4>} : (tensor<1x2x2xi32>) -> tensor<4xi32>
  return %flat : tensor<4xi32>
}
