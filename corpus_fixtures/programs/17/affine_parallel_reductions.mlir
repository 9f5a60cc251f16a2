// The kinds are stored as integers, which LLVM 22 renumbered, and LLVM 18 rejects a maximum of signless integers.
// Wrong: keeping the integers; starting the maximum from 0.
func.func @main() {
  %product = affine.parallel (%i) = (1) to (5) reduce ("muli") -> i32 {
    %n = arith.index_cast %i : index to i32
    affine.yield %n : i32
  }
  vector.print %product : i32
  %max, %sum = affine.parallel (%i, %j) = (0, 1) to (3, 8) step (1, 3) reduce ("maxs", "addi") -> (i32, i32) {
    %k = affine.apply affine_map<(i)[j] -> (i * 2 - j - 10)>(%i)[%j]
    %n = arith.index_cast %k : index to i32
    affine.yield %n, %n : i32, i32
  }
  vector.print %max : i32
  vector.print %sum : i32
  return
}
