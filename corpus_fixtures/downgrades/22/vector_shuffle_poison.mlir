// Down to: 16 19
// A poison lane (-1) may take any valid index, in its place; ub.poison stays.
// Wrong: removing it and padding the mask at the end.
func.func @kernel(%a: vector<4xi32>, %b: i32) -> vector<3xi32> {
  %u = ub.poison : i32
  %p = vector.broadcast %u : i32 to vector<2xi32>
  %x = vector.insert %b, %p[0] : i32 into vector<2xi32>
  %y = vector.shuffle %a, %x [4, -1, 2] : vector<4xi32>, vector<2xi32>
  %r0 = vector.insert %b, %y[1] : i32 into vector<3xi32>
  return %r0 : vector<3xi32>
}
func.func @main() {
  %in0 = arith.constant dense<[-363, 82, 367, 321]> : vector<4xi32>
  %in1 = arith.constant 77 : i32
  %out0 = call @kernel(%in0, %in1) : (vector<4xi32>, i32) -> (vector<3xi32>)
  vector.print %out0 : vector<3xi32>
  return
}
