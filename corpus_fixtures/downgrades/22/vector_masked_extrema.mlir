// Down to: 14 16 17
// Lanes that are off do not count, NaN is skipped or propagated as the kind says, and -0 is less than 0.
func.func @kernel(%v: vector<4xf32>, %mask: vector<4xi1>, %acc: f32) {
  %one = arith.constant 1.0 : f32
  %0 = vector.mask %mask { vector.reduction <maxnumf>, %v, %acc : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %0 : f32
  %1 = vector.reduction <minnumf>, %v, %acc : vector<4xf32> into f32
  vector.print %1 : f32
  %2 = vector.reduction <maximumf>, %v : vector<4xf32> into f32
  %3 = arith.divf %one, %2 : f32
  vector.print %3 : f32
  %4 = vector.reduction <minimumf>, %v : vector<4xf32> into f32
  %5 = arith.divf %one, %4 : f32
  vector.print %5 : f32
  return
}
func.func @main() {
  %mask = arith.constant dense<[true, true, false, true]> : vector<4xi1>
  %nan = arith.constant 0x7FC00000 : f32
  %five = arith.constant 5.0 : f32
  %mixed = arith.constant dense<[-3.0, 0x7FC00000, 9.0, -2.0]> : vector<4xf32>
  %zeros = arith.constant dense<[-0.0, 0.0, -0.0, -0.0]> : vector<4xf32>
  %plain = arith.constant dense<[-4.0, 2.0, 8.0, 1.0]> : vector<4xf32>
  call @kernel(%mixed, %mask, %nan) : (vector<4xf32>, vector<4xi1>, f32) -> ()
  call @kernel(%zeros, %mask, %five) : (vector<4xf32>, vector<4xi1>, f32) -> ()
  call @kernel(%plain, %mask, %five) : (vector<4xf32>, vector<4xi1>, f32) -> ()
  return
}
