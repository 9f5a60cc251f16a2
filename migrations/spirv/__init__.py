"""The history of the spirv dialect. That of its earlier name is in `spv`."""

from irupgrade.chain import Exemption, Step

from .cases import blocking_pipes, long_composites, mesh_cases, promoted_cases
from .enum_attributes import enum_attributes
from .operations import built_in, image_operands, mesh_built_ins, quad_direction
from .spellings import SPELLINGS
from .targets import abi_parameters, nv_properties, nv_properties_removed
from .vendor_extensions import joint_capability, joint_matrices, nv_capability, nv_matrices, nv_matrix_type, nv_mesh
from .verifiers import aliased_arguments, aliased_variables, constant_initializers, subgroup_scope

STEPS: list[Step] = [
    enum_attributes,
    abi_parameters,
    promoted_cases,
    nv_matrix_type,
    nv_properties,
    nv_matrices,
    nv_capability,
    aliased_arguments,
    aliased_variables,
    joint_matrices,
    joint_capability,
    mesh_cases,
    nv_mesh,
    mesh_built_ins,
    image_operands,
    built_in,
    blocking_pipes,
    constant_initializers,
    long_composites,
    quad_direction,
    nv_properties_removed,
    subgroup_scope,
    *SPELLINGS,
]

EXEMPTIONS = [
    *(
        Exemption(
            release=release,
            subjects=("#spirv.opcode",),
            fields=("cases",),
            reason="The opcodes of removed ops go with them. No op holds an opcode as an attribute.",
        )
        for release in (18, 20)
    ),
    Exemption(
        release=20,
        subjects=("#spirv.joint_matrix_props",),
        fields=("",),
        reason="It described the joint matrices that were removed, and is refused.",
    ),
    Exemption(
        release=21,
        subjects=("#spirv.built_in", "#spirv.execution_model"),
        fields=("cases",),
        reason="The cases of NV's mesh shaders have no equivalent, and are refused.",
    ),
    Exemption(
        release=21,
        subjects=("spirv.ImageDrefGather", "spirv.MatrixTimesVector"),
        fields=("dref", "matrix", "vector", "result"),
        reason="The types are narrowed to those that the SPIR-V specification always demanded.",
    ),
    Exemption(
        release=22,
        subjects=("spirv.CopyMemory", "spirv.KHR.CooperativeMatrix*", "spirv.Load", "spirv.Store"),
        fields=("alignment", "source_alignment"),
        reason="An alignment must be a power of two, as the SPIR-V specification always demanded.",
    ),
    Exemption(
        release=23,
        subjects=("spirv.*Ballot*", "spirv.Dot", "spirv.Image*", "spirv.MatrixTimesVector", "spirv.Vector*"),
        fields=("result", "value", "vector", "vector1", "vector2"),
        reason="A vector must have one dimension of a fixed length, as every vector of SPIR-V has.",
    ),
]
