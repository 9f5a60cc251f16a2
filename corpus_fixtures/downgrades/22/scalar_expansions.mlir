// Down to: 14 15 19
// Loops, switches and integer ops that the oldest releases lack, on values where the sign matters.
func.func @kernel(%a: i8, %b: i8, %n: index) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  %ulow, %uhigh = arith.mului_extended %a, %b : i8
  %sum, %carry = arith.addui_extended %a, %a : i8, i1
  %absolute = math.absi %a : i8
  %wide = arith.index_castui %a : i8 to index
  %quotient = index.divu %wide, %n
  %is_less = index.cmp slt(%n, %wide)
  vector.print %low : i8
  vector.print %high : i8
  vector.print %uhigh : i8
  vector.print %carry : i1
  vector.print %absolute : i8
  vector.print %quotient : index
  vector.print %is_less : i1
  scf.for unsigned %i = %b to %a step %b : i8 {
    vector.print %i : i8
  }
  %chosen = scf.index_switch %n -> index
  case 2 { scf.yield %wide : index }
  case 3 { scf.yield %quotient : index }
  default { scf.yield %n : index }
  vector.print %chosen : index
  %parts:3 = affine.delinearize_index %wide into (%n, 5) : index, index, index
  vector.print %parts#0 : index
  vector.print %parts#1 : index
  vector.print %parts#2 : index
  return
}
func.func @main() {
  %a = arith.constant -100 : i8
  %b = arith.constant 70 : i8
  %three = arith.constant 3 : index
  %four = arith.constant 4 : index
  call @kernel(%a, %b, %three) : (i8, i8, index) -> ()
  call @kernel(%a, %b, %four) : (i8, i8, index) -> ()
  return
}
