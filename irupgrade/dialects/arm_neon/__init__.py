"""The arm_neon dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="arm_neon",
    schema=shipped("arm_neon.json"),
    tablegen=["Dialect/ArmNeon/ArmNeon.td"],
)
