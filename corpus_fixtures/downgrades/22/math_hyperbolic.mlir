// Down to: 14 17
// 17 lacks sinh, cosh, acos and asinh; what replaces them must hold near zero, near overflow and for negative arguments.
// Wrong: the textbook formulas with exp, atan and log in f32.
func.func @kernel(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32, f32, f32, f32) {
  %r0 = math.sinh %a : f32
  %r1 = math.sinh %b : f32
  %r2 = math.cosh %b : f32
  %r3 = math.acos %c : f32
  %r4 = math.asinh %d : f32
  return %r0, %r1, %r2, %r3, %r4 : f32, f32, f32, f32, f32
}
func.func @main() {
  %in0 = arith.constant 1.0e-06 : f32
  %in1 = arith.constant 89.0 : f32
  %in2 = arith.constant -0.5 : f32
  %in3 = arith.constant -3000.0 : f32
  %out0, %out1, %out2, %out3, %out4 = call @kernel(%in0, %in1, %in2, %in3) : (f32, f32, f32, f32) -> (f32, f32, f32, f32, f32)
  vector.print %out0 : f32
  vector.print %out1 : f32
  vector.print %out2 : f32
  vector.print %out3 : f32
  vector.print %out4 : f32
  return
}
