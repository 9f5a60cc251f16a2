// Down to: 15 17
memref.global constant @numbers : memref<12xf32> = dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0]>
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  %two = arith.constant 2 : index
  %flat = memref.get_global @numbers : memref<12xf32>
  %any = memref.cast %flat : memref<12xf32> to memref<?xf32>
  %cube = memref.expand_shape %any [[0, 1, 2]] output_shape [%two, 3, 2] : memref<?xf32> into memref<?x3x2xf32>
  %rotated = memref.transpose %cube (i, j, k) -> (j, k, i) : memref<?x3x2xf32> to memref<3x2x?xf32, strided<[2, 1, 6]>>
  %part = memref.subview %rotated[1, 0, 0] [2, 2, 2] [1, 1, 1] : memref<3x2x?xf32, strided<[2, 1, 6]>> to memref<2x2x2xf32, strided<[2, 1, 6], offset: 2>>
  %shown = memref.cast %part : memref<2x2x2xf32, strided<[2, 1, 6], offset: 2>> to memref<*xf32>
  call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
  return
}
