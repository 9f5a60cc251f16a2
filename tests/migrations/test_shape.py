"""The shape dialect."""

from tests.fragments import checked_upgrade


def test_an_op_that_the_dialect_never_defined_is_let_through_as_every_release_does():
    assert '"shape.mine"' in checked_upgrade('%0 = "shape.mine"() : () -> !shape.shape', 19)
