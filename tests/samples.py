"""Small files, one for each thing that `check` can say of LLVM 22."""

COMPATIBLE = """\
func.func @f(%a: f32) -> f32 {
  %0 = arith.addf %a, %a : f32
  return %0 : f32
}
"""
REJECTED = COMPATIBLE.replace("addf", "maxf")
UPGRADED = COMPATIBLE.replace("addf", "maximumf")
MISREAD = """\
"llvm.func"() <{function_type = !llvm.func<ptr (ptr)>, sym_name = "f"}> ({
^bb0(%p: !llvm.ptr):
  %0 = "llvm.getelementptr"(%p) <{elem_type = f32, inbounds, rawConstantIndices = array<i32: 4>}>
    : (!llvm.ptr) -> !llvm.ptr
  "llvm.return"(%0) : (!llvm.ptr) -> ()
}) : () -> ()
"""
BLOCKED = """\
func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  %1 = "arith.constant"() {value = opaque<"tf", "0x01"> : tensor<4xf32>} : () -> tensor<4xf32>
  %2 = "arith.constant"() {value = opaque<"tf", "0x02"> : tensor<4xf32>} : () -> tensor<4xf32>
  return
}
"""
UNREADABLE = "func.func @f() {\n  %0 = arith.addf %a\n"

TREE = {
    "a/blocked.mlir": BLOCKED,
    "a/compatible.mlir": COMPATIBLE,
    "b/deep/misread.mlir": MISREAD,
    "b/rejected.mlir": REJECTED,
    "unreadable.mlir": UNREADABLE,
}
VERDICTS = ["blocked", "compatible", "upgradable", "upgradable", "unreadable"]


def plant(folder, files=TREE):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}
