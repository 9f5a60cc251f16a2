// The reshapes of a strided view keep its offset and strides when they go from affine maps to `strided<...>`.
// Wrong: the contiguous layout.
#window = affine_map<(d0, d1) -> (d0 * 6 + d1 + 7)>
#expanded = affine_map<(d0, d1, d2) -> (d0 * 6 + d1 * 2 + d2 + 7)>
#swapped = affine_map<(d0, d1) -> (d1 * 6 + d0 + 7)>
memref.global "private" constant @data : memref<3x6xf32> =
    dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0, 11.0], [12.0, 13.0, 14.0, 15.0, 16.0, 17.0]]>
func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %data = memref.get_global @data : memref<3x6xf32>
  %window = memref.subview %data[1, 1] [2, 4] [1, 1] : memref<3x6xf32> to memref<2x4xf32, #window>
  %expanded = memref.expand_shape %window [[0], [1, 2]] : memref<2x4xf32, #window> into memref<2x2x2xf32, #expanded>
  %collapsed = memref.collapse_shape %expanded [[0], [1, 2]]
      : memref<2x2x2xf32, #expanded> into memref<2x4xf32, #window>
  %swapped = memref.transpose %collapsed (d0, d1) -> (d1, d0) : memref<2x4xf32, #window> to memref<4x2xf32, #swapped>
  %any0 = memref.cast %expanded : memref<2x2x2xf32, #expanded> to memref<*xf32>
  call @printMemrefF32(%any0) : (memref<*xf32>) -> ()
  %any1 = memref.cast %swapped : memref<4x2xf32, #swapped> to memref<*xf32>
  call @printMemrefF32(%any1) : (memref<*xf32>) -> ()
  return
}
