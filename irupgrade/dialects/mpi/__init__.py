"""The mpi dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="mpi",
    schema=shipped("mpi.json"),
    since=19,
    tablegen=["Dialect/MPI/IR/MPIOps.td"],
    steps="irupgrade.migrations.mpi:STEPS",
)
