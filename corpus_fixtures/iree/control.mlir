// Ops whose properties changed between releases. Every wheel parses this text.
func.func @sum(%buffer: memref<8xf32>, %lanes: vector<2x4xf32>) -> f16 {
  %first = vector.extract_strided_slice %lanes {offsets = [1, 0], sizes = [1, 4], strides = [1, 1]} : vector<2x4xf32> to vector<1x4xf32>
  %zero = arith.constant 0.0 : f32
  %marked = vector.insert %zero, %first[0, 3] : f32 into vector<1x4xf32>
  %total = affine.for %i = 1 to 8 step 2 iter_args(%partial = %zero) -> f32 {
    %item = affine.load %buffer[%i - 1] : memref<8xf32>
    %next = arith.addf %partial, %item fastmath<nnan> : f32
    affine.yield %next : f32
  }
  %window = memref.subview %buffer[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %narrow = arith.truncf %total : f32 to f16
  return %narrow : f16
}
llvm.func @log(!llvm.ptr, ...) -> i32
llvm.func internal @tick(%counter: !llvm.ptr) -> i32 attributes {dso_local, alignment = 16 : i64, section = "hot"} {
  %old = llvm.load volatile %counter {alignment = 4 : i64} : !llvm.ptr -> i32
  %new = llvm.add %old, %old : i32
  llvm.store %new, %counter : i32, !llvm.ptr
  %again = llvm.call @tick(%counter) : (!llvm.ptr) -> i32
  llvm.return %again : i32
}
