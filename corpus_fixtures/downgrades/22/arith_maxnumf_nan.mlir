// Down to: 17
// maxnumf and minnumf return the operand that is not NaN; 17's maxf is maximumf, so they need selects.
// Wrong: arith.maxf and arith.minf for all.
func.func @kernel(%a: vector<4xf32>, %b: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %r0 = arith.maxnumf %a, %b : vector<4xf32>
  %r1 = arith.minnumf %a, %b : vector<4xf32>
  %r2 = arith.maximumf %a, %b : vector<4xf32>
  return %r0, %r1, %r2 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}
func.func @main() {
  %in0 = arith.constant dense<[1.5, 0x7FC00000, -2.0, 0x7FC00000]> : vector<4xf32>
  %in1 = arith.constant dense<[2.5, 1.0, 0x7FC00000, 0x7FC00000]> : vector<4xf32>
  %out0, %out1, %out2 = call @kernel(%in0, %in1) : (vector<4xf32>, vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>)
  vector.print %out0 : vector<4xf32>
  vector.print %out1 : vector<4xf32>
  vector.print %out2 : vector<4xf32>
  return
}
