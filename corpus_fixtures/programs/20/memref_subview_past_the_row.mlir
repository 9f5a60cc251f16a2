// A subview that leaves its source, but not the allocation, reads what lies there.
// Wrong: clamping the offset or the size.
memref.global "private" constant @data : memref<2x4xf32> = dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0]]>
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %data = memref.get_global @data : memref<2x4xf32>
  %view = memref.subview %data[0, 2] [1, 4] [1, 1] : memref<2x4xf32> to memref<4xf32, strided<[1], offset: 2>>
  %any = memref.cast %view : memref<4xf32, strided<[1], offset: 2>> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
