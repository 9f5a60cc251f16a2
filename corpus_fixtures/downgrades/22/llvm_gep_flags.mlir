// Down to: 17 19
// inbounds becomes a unit attribute, nusw and nuw are hints that can go, and the element type stays.
// Wrong: taking the element type from the load.
func.func @kernel(%a: i64) -> (i32, i32, i32) {
  %two = llvm.mlir.constant(2 : i64) : i64
  %p = llvm.alloca %two x !llvm.struct<(i32, array<3 x i32>)> : (i64) -> !llvm.ptr
  %all = llvm.mlir.constant(dense<[10, 11, 12, 13, 14, 15, 16, 17]> : vector<8xi32>) : vector<8xi32>
  llvm.store %all, %p {alignment = 4 : i64} : vector<8xi32>, !llvm.ptr
  %q = llvm.getelementptr inbounds|nuw %p[1, 1, %a] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, array<3 x i32>)>
  %r0 = llvm.load %q : !llvm.ptr -> i32
  %s = llvm.getelementptr nusw %q[-2] : (!llvm.ptr) -> !llvm.ptr, i32
  %r1 = llvm.load %s : !llvm.ptr -> i32
  %t = llvm.getelementptr nuw %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %r2 = llvm.load %t : !llvm.ptr -> i32
  return %r0, %r1, %r2 : i32, i32, i32
}
func.func @main() {
  %in0 = arith.constant 2 : i64
  %out0, %out1, %out2 = call @kernel(%in0) : (i64) -> (i32, i32, i32)
  vector.print %out0 : i32
  vector.print %out1 : i32
  vector.print %out2 : i32
  return
}
