// The inserted vector was the first operand, also where it is as long as the one that it goes into.
// Wrong: keeping the order, which LLVM 18 reversed.
func.func @main() {
  %part = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
  %pair = llvm.mlir.constant(dense<[3, 4]> : vector<2xi32>) : vector<2xi32>
  %four = llvm.mlir.constant(dense<[5, 6, 7, 8]> : vector<4xi32>) : vector<4xi32>
  %half = llvm.intr.vector.insert %part, %four[2] : vector<2xi32> into vector<4xi32>
  %all = llvm.intr.vector.insert %part, %pair[0] : vector<2xi32> into vector<2xi32>
  vector.print %half : vector<4xi32>
  vector.print %all : vector<2xi32>
  return
}
