// torch, stablehlo and IREE's util beside TOSA and linalg, which have to be upgraded.
util.global private mutable @calls = 7 : i32
func.func @main(%x: !torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[4],f32>, tensor<4xi1>, i32) {
  %active = torch.aten.relu %x : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %plain = torch_c.to_builtin_tensor %active : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  %zero = arith.constant dense<0.0> : tensor<2x2xf32>
  %square = linalg.matmul ins(%plain, %plain : tensor<2x2xf32>, tensor<2x2xf32>) outs(%zero : tensor<2x2xf32>) -> tensor<2x2xf32>
  %flat = tosa.reshape %square {new_shape = array<i64: 4>} : (tensor<2x2xf32>) -> tensor<4xf32>
  %limits = stablehlo.constant dense_resource<limits> : tensor<4xf32>
  %above = stablehlo.compare GT, %flat, %limits, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %back = torch_c.from_builtin_tensor %flat : tensor<4xf32> -> !torch.vtensor<[4],f32>
  %axis = torch.constant.int 0
  %summed = torch.aten.flatten.using_ints %back, %axis, %axis : !torch.vtensor<[4],f32>, !torch.int, !torch.int -> !torch.vtensor<[4],f32>
  %calls = util.global.load @calls : i32
  return %summed, %above, %calls : !torch.vtensor<[4],f32>, tensor<4xi1>, i32
}
{-#
  dialect_resources: { builtin: { limits: "0x040000000000803F000000400000404000008040" } }
#-}
