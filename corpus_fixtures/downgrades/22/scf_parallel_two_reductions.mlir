// Down to: 17
// On 17 the one scf.reduce terminator splits into one op per operand, in order, before a yield.
// Wrong: emitting them in reverse.
func.func @kernel(%a: index, %b: i32, %c: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %r0, %r1 = scf.parallel (%i) = (%c1) to (%a) step (%c1) init (%b, %c) -> (i32, i32) {
    %x = arith.index_cast %i : index to i32
    %y = arith.addi %x, %c : i32
    scf.reduce(%x, %y : i32, i32) {
    ^bb0(%l: i32, %r: i32):
      %s = arith.addi %l, %r : i32
      scf.reduce.return %s : i32
    }, {
    ^bb0(%l: i32, %r: i32):
      %s = arith.muli %l, %r : i32
      scf.reduce.return %s : i32
    }
  }
  return %r0, %r1 : i32, i32
}
func.func @main() {
  %in0 = arith.constant 5 : index
  %in1 = arith.constant 10 : i32
  %in2 = arith.constant 2 : i32
  %out0, %out1 = call @kernel(%in0, %in1, %in2) : (index, i32, i32) -> (i32, i32)
  vector.print %out0 : i32
  vector.print %out1 : i32
  return
}
