// Down to: 15 17
// Lanes keep their places when vectors of rank 2 are interleaved, reshaped, and accessed at dynamic positions.
func.func @kernel(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %one: index, %two: index) {
  %both = vector.interleave %a, %b : vector<2x2xi32> -> vector<2x4xi32>
  vector.print %both : vector<2x4xi32>
  %even, %odd = vector.deinterleave %both : vector<2x4xi32> -> vector<2x2xi32>
  vector.print %even : vector<2x2xi32>
  vector.print %odd : vector<2x2xi32>
  %x = vector.extract %both[1, %two] : i32 from vector<2x4xi32>
  vector.print %x : i32
  %changed = vector.insert %x, %both[1, %one] : i32 into vector<2x4xi32>
  vector.print %changed : vector<2x4xi32>
  %step = vector.step : vector<3xindex>
  vector.print %step : vector<3xindex>
  return
}
func.func @main() {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %b = arith.constant dense<[[5, 6], [7, 8]]> : vector<2x2xi32>
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  call @kernel(%a, %b, %one, %two) : (vector<2x2xi32>, vector<2x2xi32>, index, index) -> ()
  return
}
