// The strides of a subview's type were not verified, and loads went by them: this one reads 2, and not 4.
// Wrong: handing its users the inferred strides.
memref.global "private" constant @data : memref<2x4xf32> = dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %data = memref.get_global @data : memref<2x4xf32>
  %view = memref.subview %data[0, 0] [2, 2] [1, 1] : memref<2x4xf32> to memref<2x2xf32>
  %x = memref.load %view[%c1, %c0] : memref<2x2xf32>
  vector.print %x : f32
  return
}
