// Down to: 17
// 17's vector.reduction <maxf> skips NaN, so it stands for maxnumf; maximumf and minimumf need a test for NaN.
// Wrong: <maxf> and <minf> for all.
func.func @kernel(%a: vector<4xf32>) -> (f32, f32, f32) {
  %r0 = vector.reduction <maxnumf>, %a : vector<4xf32> into f32
  %r1 = vector.reduction <maximumf>, %a : vector<4xf32> into f32
  %r2 = vector.reduction <minimumf>, %a : vector<4xf32> into f32
  return %r0, %r1, %r2 : f32, f32, f32
}
func.func @main() {
  %in0 = arith.constant dense<[1.5, 0x7FC00000, 8.0, -0.25]> : vector<4xf32>
  %out0, %out1, %out2 = call @kernel(%in0) : (vector<4xf32>) -> (f32, f32, f32)
  vector.print %out0 : f32
  vector.print %out1 : f32
  vector.print %out2 : f32
  return
}
