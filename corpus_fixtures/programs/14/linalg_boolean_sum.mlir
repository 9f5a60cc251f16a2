// Named ops added i1 values modulo 2, and later take their `or`.
// Wrong: keeping the name, once the op has been printed and read again.
func private @print_memref_i32(tensor<*xi32>)
func @main() {
  %a = arith.constant dense<[[true, true], [true, false]]> : tensor<2x2xi1>
  %b = arith.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  %zero = arith.constant dense<false> : tensor<2x2xi1>
  %product = linalg.matmul ins(%a, %b : tensor<2x2xi1>, tensor<2x2xi1>) outs(%zero : tensor<2x2xi1>) -> tensor<2x2xi1>
  %wide = arith.extui %product : tensor<2x2xi1> to tensor<2x2xi32>
  %any = tensor.cast %wide : tensor<2x2xi32> to tensor<*xi32>
  call @print_memref_i32(%any) : (tensor<*xi32>) -> ()
  return
}
