// Down to: 17
// to_elements becomes extracts in row-major order, and on 17 from_elements becomes inserts.
// Wrong: column-major order.
func.func @kernel(%a: vector<2x2xi32>) -> vector<4xi32> {
  %x:4 = vector.to_elements %a : vector<2x2xi32>
  %r0 = vector.from_elements %x#3, %x#0, %x#2, %x#1 : vector<4xi32>
  return %r0 : vector<4xi32>
}
func.func @main() {
  %in0 = arith.constant dense<[[-363, 82], [367, 321]]> : vector<2x2xi32>
  %out0 = call @kernel(%in0) : (vector<2x2xi32>) -> (vector<4xi32>)
  vector.print %out0 : vector<4xi32>
  return
}
