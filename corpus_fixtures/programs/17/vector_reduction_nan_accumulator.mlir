// vector.reduction <maxf> skipped NaN in its vector, and propagated it from its accumulator.
// Wrong: maxnumf with the accumulator left in place.
func.func @reduce(%v: vector<3xf32>, %acc: f32) {
  %max = vector.reduction <maxf>, %v, %acc : vector<3xf32> into f32
  vector.print %max : f32
  return
}
func.func @main() {
  %v = arith.constant dense<[1.5, 0x7FC00000, 8.0]> : vector<3xf32>
  %nan = arith.constant 0x7FC00000 : f32
  %two = arith.constant 2.0 : f32
  call @reduce(%v, %nan) : (vector<3xf32>, f32) -> ()
  call @reduce(%v, %two) : (vector<3xf32>, f32) -> ()
  return
}
