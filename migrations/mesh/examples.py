"""The ops of the mesh dialect refer to a symbol, so an example is a module that defines it."""


def on_a_mesh(ops: str) -> str:
    """`ops` may use `@mesh`, and the tensor `%x`."""
    return f""""builtin.module"() ({{
  "mesh.mesh"() <{{sym_name = "mesh", shape = array<i64: 2, 3>}}> : () -> ()
  %x = "tensor.empty"() : () -> tensor<4xf32>
  {ops}
}}) : () -> ()"""
