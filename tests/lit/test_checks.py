"""What becomes of FileCheck's patterns."""

from irupgrade import ir
from irupgrade.lit import mend_comments
from irupgrade.revisions import ANY_REVISION, Revision


def test_a_qualified_name_is_renamed():
    result = mend_comments(ir.SourceText("a.mlir", "\n// CHECK: arith.maxf\n"), ANY_REVISION, Revision.release(18))
    assert result.text == "\n// CHECK: arith.maximumf\n"
    assert [(each.line, each.step) for each in result.mended] == [(2, "arith.maximumf")]
