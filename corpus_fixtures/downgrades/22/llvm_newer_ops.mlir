// Down to: 17 19
// A zero and a listed constant are built from their parts, and each newer intrinsic keeps its signedness.
func.func @main() {
  %zero = llvm.mlir.zero : !llvm.struct<(i32, array<2 x f32>, ptr)>
  %0 = llvm.extractvalue %zero[1, 1] : !llvm.struct<(i32, array<2 x f32>, ptr)>
  vector.print %0 : f32
  %pair = llvm.mlir.constant([-7 : i32, 0.5 : f32]) : !llvm.struct<(i32, f32)>
  %a = llvm.extractvalue %pair[0] : !llvm.struct<(i32, f32)>
  %x = llvm.extractvalue %pair[1] : !llvm.struct<(i32, f32)>
  %b = llvm.mlir.constant(200 : i32) : i32
  vector.print %b : i32
  %signed = "llvm.intr.scmp"(%a, %b) : (i32, i32) -> i32
  vector.print %signed : i32
  %unsigned = "llvm.intr.ucmp"(%a, %b) : (i32, i32) -> i32
  vector.print %unsigned : i32
  %tanh = llvm.intr.tanh(%x) : (f32) -> f32
  vector.print %tanh : f32
  return
}
