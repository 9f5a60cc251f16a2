// Every builtin attribute, type and location, and every way that ops nest and refer to each other.
// A line that ends in `// since N` is left out for the releases before N.
#transposed = affine_map<(d0, d1)[s0] -> (d1 floordiv 2 + s0, -d0 mod 3, (d0 + d1) * 4 - 1, d0 ceildiv 8)>
#lower = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>
module @outer attributes {sample.note = "root"} {
  "sample.numbers"() {
    a = 1 : i1, b = -128 : i8, c = 255 : ui8, d = -3 : si16, e = 7 : index, f = -9223372036854775808,
    g = 18446744073709551615 : ui64, h = -170141183460469231731687303715884105728 : i128, i = 5 : i4, j = -1 : i48,
    k = 0.1 : f16, l = -0.0 : bf16, m = 3.40282347E+38 : f32, n = 4.9e-324, o = 0x7FC00001 : f32, p = 0xFF800000 : f32,
    q = 0.1 : f80, r = 0.1 : f128, s = 1.5 : f8E5M2, t = 448.0 : f8E4M3FN,
    u = 0.3 : tf32, v = -240.0 : f8E4M3FNUZ, // since 17
    w = 6.0 : f4E2M1FN, x = 0.25 : f8E8M0FNU, y = -7.5 : f6E2M3FN, // since 20
    z = true
  } : () -> ()
  "sample.structures"() {
    "needs quotes" = "tab\09 quote\22 backslash\\ snow\E2\98\83 raw\FF nul\00", typed = "x" : i32, empty = "", flag,
    list = [1, 2.5, "three", [unit], {inner = i32}], none = [], symbol = @a::@"b c"::@d, flat = @a,
    map = #transposed, set = #lower, foreign = #sample.thing<[1, 2], "a>b" -> (x)>, bare = #sample<not pretty>,
    arrays = [array<i1: true, false>, array<i8: -1>, array<i64>, array<f32: 1.5, -2.0>, array<i32: 1, 2, 3>],
    identities = [distinct[0]<42 : i32>, distinct[1]<42 : i32>, distinct[0]<42 : i32>], // since 17
    place = loc("attribute.mlir":1:2)
  } : () -> ()
  "sample.elements"() {
    a = dense<[[1, -2], [3, 4]]> : tensor<2x2xi32>, b = dense<7> : tensor<1000000x1000000xi8>, c = dense<> : tensor<0xf32>,
    d = dense<[true, false, true, true, false, false, true, false, true]> : vector<9xi1>, e = dense<true> : tensor<20xi1>,
    f = dense<[(1.0, -2.0), (0.5, 0x7F800000)]> : tensor<2xcomplex<f32>>, g = dense<[-8, 7]> : tensor<2xi4>,
    h = dense<["a", "b"]> : tensor<2x!sample.string>, i = dense<"s"> : tensor<3x!sample.string>, j = dense<2.5> : tensor<bf16>,
    k = sparse<[[0, 0], [1, 2]], [1.5, 5.0]> : tensor<3x4xf32>, l = sparse<> : tensor<2xi32>, m = dense<[1, 2]> : tensor<2xindex>,
    n = dense<[1.0, 2.0]> : tensor<2xtf32>, // since 17
    o = dense_resource<small> : tensor<2xi32>, p = dense_resource<aligned> : tensor<3xi8>,
    q = dense_resource<__elided__> : tensor<4xf32>, r = dense<[-1, 140737488355327]> : tensor<2xi48>
  } : () -> ()
  "sample.types"() {
    shaped = [tensor<?x0x4xf32>, tensor<*xi8>, tensor<4xf32, "encoded">, vector<f32>, vector<2x[4]xi16>, complex<f64>],
    vectors = vector<[2]x3x[4]xf32>, // since 17
    memrefs = [memref<4x?xf32, strided<[?, 1], offset: ?>, 3>, memref<*xf32, 1>, memref<*xf32>, memref<f32, "space">,
               memref<2x2xf32, affine_map<(d0, d1) -> (d1, d0)>>],
    others = [none, tuple<>, tuple<i1, tuple<index>>, (i32) -> (() -> ()), () -> (i1, i1), !sample.pair<i32, !sample.unit>],
    quantized = [!quant.uniform<u8:f32, 0.0039215688593685627:128>, !quant.uniform<i8<-127:127>:f32:1, {0.5, 2.0e-3:-4}>,
                 !quant.any<i4>, !quant.any<u8<1:200>:f16>, !quant.calibrated<f32<-0.5:1.25>>],
    blockwise = tensor<4x4x!quant.uniform<i8:f32:{0:2, 1:2}, {{1.0:1, 2.0}, {0.25, 4.0:-3}}>>, // since 21
    pointer = !llvm.struct<"node", (i32, ptr)>
  } : () -> ()
  "sample.graph"() ({
    %later = "sample.use"(%pair#1) : (f32) -> i32 loc(fused<"why">["a.py":1:2, "name"("b.py":3:4)])
    %pair:2 = "sample.use"(%later) : (i32) -> (i32, f32) loc(callsite("callee" at fused["c.py":5:6, "d.py":7:8]))
    "sample.ranged"() : () -> () loc("range.py":1:2 to 3:4) // since 20
    "sample.ranged"() : () -> () loc("range.py":1:2 to :9) // since 20
  }, {
  }) : () -> () loc(unknown)
  module {
    func.func @branches(%flag: i1 loc("argument"), %n: index loc(unknown), %buffer: memref<8xf32>) -> f32 {
      %zero = arith.constant 0.0 : f32
      %one = arith.constant 1 : index
      %window = memref.subview %buffer[%n] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
      cf.cond_br %flag, ^loop, ^exit(%zero : f32)
    ^exit(%result: f32):
      return %result : f32
    ^loop:
      %sum = scf.for %i = %one to %n step %one iter_args(%total = %zero) -> f32 {
        %item = memref.load %window[%i] : memref<2xf32, strided<[1], offset: ?>>
        %next = arith.addf %total, %item fastmath<nnan> {sample.kept} : f32
        scf.yield %next : f32
      }
      %flat = affine.linearize_index disjoint [%n, %one] by (2, 3) : index // since 20
      cf.br ^exit(%sum : f32)
    }
    func.func private @declared(i32 {sample.argument}) -> i32
    func.func @native(%x: i32) { // since 19
      %sum = llvm.add %x, %x overflow<nsw, nuw> : i32 // since 19
      return // since 19
    } // since 19
  }
}
{-#
  dialect_resources: {
    builtin: {
      small: "0x040000000100000002000000",
      aligned: "0x10000000010203"
    }
  }
#-}
