// Without a `nan_mode`, argmax skips NaN and the other ops propagate it. LLVM 20 has one, and ignores it.
// Down to: 15 17 19 20
func.func @kernel(%x: tensor<3x4xf32>, %row: tensor<1x4xf32>, %image: tensor<1x2x4x1xf32>) -> (tensor<3xi32>, tensor<4xi32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x4xf32>, tensor<1x1x2x1xf32>) {
  %first = tosa.argmax %x {axis = 1 : i32} : (tensor<3x4xf32>) -> tensor<3xi32>
  %skip = tosa.argmax %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<3x4xf32>) -> tensor<4xi32>
  %max = tosa.maximum %x, %row {nan_mode = IGNORE} : (tensor<3x4xf32>, tensor<1x4xf32>) -> tensor<3x4xf32>
  %min = tosa.minimum %row, %x : (tensor<1x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %top = tosa.reduce_max %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x4xf32>) -> tensor<3x1xf32>
  %low = tosa.reduce_min %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x4xf32>) -> tensor<3x1xf32>
  %clamp = tosa.clamp %x {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %pool = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, nan_mode = IGNORE} : (tensor<1x2x4x1xf32>) -> tensor<1x1x2x1xf32>
  return %first, %skip, %max, %min, %top, %low, %clamp, %pool : tensor<3xi32>, tensor<4xi32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x4xf32>, tensor<1x1x2x1xf32>
}
func.func @main() {
  %x = arith.constant dense<[[1.5, 0x7FC00000, -2.0, 7.25], [0x7FC00000, 0x7FC00000, 0x7FC00000, 0x7FC00000], [0x7F800000, 1.0, 0x7FC00000, -3.0]]> : tensor<3x4xf32>
  %row = arith.constant dense<[[2.0, 0x7FC00000, -5.0, 0.5]]> : tensor<1x4xf32>
  %image = arith.constant dense<[[[[1.0], [0x7FC00000], [-4.0], [-2.0]], [[0x7FC00000], [-1.0], [0x7FC00000], [-3.0]]]]> : tensor<1x2x4x1xf32>
  %first, %skip, %max, %min, %top, %low, %clamp, %pool = call @kernel(%x, %row, %image) : (tensor<3x4xf32>, tensor<1x4xf32>, tensor<1x2x4x1xf32>) -> (tensor<3xi32>, tensor<4xi32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x4xf32>, tensor<1x1x2x1xf32>)
  %first_any = tensor.cast %first : tensor<3xi32> to tensor<*xi32>
  call @printMemrefI32(%first_any) : (tensor<*xi32>) -> ()
  %skip_any = tensor.cast %skip : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%skip_any) : (tensor<*xi32>) -> ()
  %max_any = tensor.cast %max : tensor<3x4xf32> to tensor<*xf32>
  call @printMemrefF32(%max_any) : (tensor<*xf32>) -> ()
  %min_any = tensor.cast %min : tensor<3x4xf32> to tensor<*xf32>
  call @printMemrefF32(%min_any) : (tensor<*xf32>) -> ()
  %top_any = tensor.cast %top : tensor<3x1xf32> to tensor<*xf32>
  call @printMemrefF32(%top_any) : (tensor<*xf32>) -> ()
  %low_any = tensor.cast %low : tensor<3x1xf32> to tensor<*xf32>
  call @printMemrefF32(%low_any) : (tensor<*xf32>) -> ()
  %clamp_any = tensor.cast %clamp : tensor<3x4xf32> to tensor<*xf32>
  call @printMemrefF32(%clamp_any) : (tensor<*xf32>) -> ()
  %pool_any = tensor.cast %pool : tensor<1x1x2x1xf32> to tensor<*xf32>
  call @printMemrefF32(%pool_any) : (tensor<*xf32>) -> ()
  return
}
func.func private @printMemrefF32(tensor<*xf32>)
func.func private @printMemrefI32(tensor<*xi32>)
