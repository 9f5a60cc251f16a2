// Older releases wrap in negate, saturate in cast, round halves away from zero, and have no unsigned flags.
// Down to: 15 17 19 20
func.func @kernel(%bytes: tensor<4xi8>, %shorts: tensor<4xi16>, %words: tensor<4xi32>, %longs: tensor<4xi64>, %reals: tensor<8xf32>) -> (tensor<4xi8>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<8xi32>, tensor<4xi64>, tensor<4xi16>, tensor<4xi16>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %middle = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %point = "tosa.const"() <{values = dense<-56> : tensor<1xi8>}> : () -> tensor<1xi8>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %negated = tosa.negate %bytes, %zero, %zero : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %negated32 = tosa.negate %words, %zero32, %zero32 : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %from_u8 = tosa.rescale %bytes, %multiplier, %shift, %point, %zero {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %to_u8 = tosa.rescale %bytes, %multiplier, %shift, %zero, %point {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %narrow = tosa.cast %words : (tensor<4xi32>) -> tensor<4xi8>
  %rounded = tosa.cast %reals : (tensor<8xf32>) -> tensor<8xi32>
  %clamped = tosa.clamp %longs {min_val = -5000000000 : i64, max_val = 4000000000 : i64} : (tensor<4xi64>) -> tensor<4xi64>
  %zero16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %from_u16 = tosa.rescale %shorts, %multiplier, %shift, %middle, %zero16 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<4xi16>
  %to_u16 = tosa.rescale %shorts, %multiplier, %shift, %zero16, %middle {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<4xi16>
  return %negated, %negated32, %from_u8, %to_u8, %narrow, %rounded, %clamped, %from_u16, %to_u16 : tensor<4xi8>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<8xi32>, tensor<4xi64>, tensor<4xi16>, tensor<4xi16>
}
func.func @main() {
  %bytes = arith.constant dense<[-128, -56, 0, 127]> : tensor<4xi8>
  %shorts = arith.constant dense<[-32768, -1, 5, 32767]> : tensor<4xi16>
  %words = arith.constant dense<[-2147483648, -129, 300, 70000]> : tensor<4xi32>
  %longs = arith.constant dense<[-9000000000, -1, 3000000000, 9000000000]> : tensor<4xi64>
  %reals = arith.constant dense<[0.5, 1.5, 2.5, -0.5, -2.5, 0.49999997, 8388609.0, -3.7]> : tensor<8xf32>
  %negated, %negated32, %from_u8, %to_u8, %narrow, %rounded, %clamped, %from_u16, %to_u16 = call @kernel(%bytes, %shorts, %words, %longs, %reals) : (tensor<4xi8>, tensor<4xi16>, tensor<4xi32>, tensor<4xi64>, tensor<8xf32>) -> (tensor<4xi8>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<8xi32>, tensor<4xi64>, tensor<4xi16>, tensor<4xi16>)
  %negated_wide = arith.extsi %negated : tensor<4xi8> to tensor<4xi32>
  %negated_wide_any = tensor.cast %negated_wide : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%negated_wide_any) : (tensor<*xi32>) -> ()
  %negated32_any = tensor.cast %negated32 : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%negated32_any) : (tensor<*xi32>) -> ()
  %from_u8_wide = arith.extsi %from_u8 : tensor<4xi8> to tensor<4xi32>
  %from_u8_wide_any = tensor.cast %from_u8_wide : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%from_u8_wide_any) : (tensor<*xi32>) -> ()
  %to_u8_wide = arith.extsi %to_u8 : tensor<4xi8> to tensor<4xi32>
  %to_u8_wide_any = tensor.cast %to_u8_wide : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%to_u8_wide_any) : (tensor<*xi32>) -> ()
  %narrow_wide = arith.extsi %narrow : tensor<4xi8> to tensor<4xi32>
  %narrow_wide_any = tensor.cast %narrow_wide : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%narrow_wide_any) : (tensor<*xi32>) -> ()
  %rounded_any = tensor.cast %rounded : tensor<8xi32> to tensor<*xi32>
  call @printMemrefI32(%rounded_any) : (tensor<*xi32>) -> ()
  %clamped_any = tensor.cast %clamped : tensor<4xi64> to tensor<*xi64>
  call @printMemrefI64(%clamped_any) : (tensor<*xi64>) -> ()
  %from_u16_wide = arith.extsi %from_u16 : tensor<4xi16> to tensor<4xi32>
  %from_u16_wide_any = tensor.cast %from_u16_wide : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%from_u16_wide_any) : (tensor<*xi32>) -> ()
  %to_u16_wide = arith.extsi %to_u16 : tensor<4xi16> to tensor<4xi32>
  %to_u16_wide_any = tensor.cast %to_u16_wide : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%to_u16_wide_any) : (tensor<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @printMemrefI64(tensor<*xi64>)
