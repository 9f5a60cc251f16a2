// irupgrade/1 revision=22
// The kinds of atomic_rmw are integers, which LLVM 22 renumbered.
// Wrong: keeping the integer.
"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
  %cell = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<i32>
  %c3 = "arith.constant"() <{value = 3 : i32}> : () -> i32
  %c6 = "arith.constant"() <{value = 6 : i32}> : () -> i32
  %c9 = "arith.constant"() <{value = 9 : i32}> : () -> i32
  %c12 = "arith.constant"() <{value = 12 : i32}> : () -> i32
  "memref.store"(%c3, %cell) : (i32, memref<i32>) -> ()
  %0 = "memref.atomic_rmw"(%c6, %cell) <{kind = 3 : i64}> : (i32, memref<i32>) -> i32
  %1 = "memref.atomic_rmw"(%c9, %cell) <{kind = 14 : i64}> : (i32, memref<i32>) -> i32
  %2 = "memref.atomic_rmw"(%c12, %cell) <{kind = 2 : i64}> : (i32, memref<i32>) -> i32
  %3 = "memref.atomic_rmw"(%c3, %cell) <{kind = 10 : i64}> : (i32, memref<i32>) -> i32
  %4 = "memref.load"(%cell) : (memref<i32>) -> i32
  "vector.print"(%1) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
  "vector.print"(%2) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
  "vector.print"(%3) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
  "vector.print"(%4) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
  "func.return"() : () -> ()
}) : () -> ()
