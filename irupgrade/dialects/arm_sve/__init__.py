"""The arm_sve dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="arm_sve",
    schema=shipped("arm_sve.json"),
    tablegen=["Dialect/ArmSVE/**/ArmSVE.td"],
    exemptions="irupgrade.migrations.arm_sve:EXEMPTIONS",
    syntax="irupgrade.dialects.arm_sve.syntax:SYNTAX",
)
