"""What the core has to know of the nvgpu dialect, and its schema does not say."""

from typing import ClassVar

from irupgrade.schema.quirks import Quirks


class NvgpuQuirks(Quirks):
    cpp_constraints: ClassVar = {"nvgpu::DeviceAsyncTokenType": "!nvgpu.device.async.token"}
    first_in_cpp: ClassVar = {"!device.async.token": 15}
