"""The arm_sme dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="arm_sme",
    schema=shipped("arm_sme.json"),
    since=17,
    tablegen=["Dialect/ArmSME/IR/ArmSME.td", "Dialect/ArmSME/IR/ArmSME*Ops.td"],
    after=["llvm"],
    steps="irupgrade.migrations.arm_sme:STEPS",
    exemptions="irupgrade.migrations.arm_sme:EXEMPTIONS",
    syntax="irupgrade.dialects.arm_sme.syntax:SYNTAX",
)
