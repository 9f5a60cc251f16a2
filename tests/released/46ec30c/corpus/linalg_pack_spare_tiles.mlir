// A packed tensor could hold more tiles than its data needs.
// Wrong: padding at the start, or along the dimension that outer_dims_perm moved.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %x = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %padding = arith.constant -9.0 : f32
  %tiles = tensor.empty() : tensor<3x2x2xf32>
  %packed = linalg.pack %x padding_value(%padding : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xf32> -> tensor<3x2x2xf32>
  %plain = tensor.empty() : tensor<2x3xf32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %plain : tensor<3x2x2xf32> -> tensor<2x3xf32>
  %any0 = tensor.cast %packed : tensor<3x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any0) : (tensor<*xf32>) -> ()
  %any1 = tensor.cast %unpacked : tensor<2x3xf32> to tensor<*xf32>
  call @printMemrefF32(%any1) : (tensor<*xf32>) -> ()
  return
}
