// The kinds of atomic_rmw are integers, which LLVM 22 renumbered.
// Wrong: keeping the integer.
func.func @main() {
  %cell = memref.alloca() : memref<i32>
  %c3 = arith.constant 3 : i32
  %c6 = arith.constant 6 : i32
  %c9 = arith.constant 9 : i32
  %c12 = arith.constant 12 : i32
  memref.store %c3, %cell[] : memref<i32>
  %0 = memref.atomic_rmw assign %c6, %cell[] : (i32, memref<i32>) -> i32
  %1 = memref.atomic_rmw ori %c9, %cell[] : (i32, memref<i32>) -> i32
  %2 = memref.atomic_rmw andi %c12, %cell[] : (i32, memref<i32>) -> i32
  %3 = memref.atomic_rmw mins %c3, %cell[] : (i32, memref<i32>) -> i32
  %4 = memref.load %cell[] : memref<i32>
  vector.print %1 : i32
  vector.print %2 : i32
  vector.print %3 : i32
  vector.print %4 : i32
  return
}
