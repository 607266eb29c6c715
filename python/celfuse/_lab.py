"""What a pipeline tells of its plan and its timings. celfuse/lab.h describes each field."""

import dataclasses

from ._c import CData, record, string, structs
from ._native import ffi, lib


@dataclasses.dataclass(frozen=True)
class Kernel:
    name: str
    stages: tuple[str, ...]
    halo_x: int
    halo_y: int
    local_bytes: int
    private_bytes: int
    bytes_per_pixel: float
    operations_per_pixel: float
    recomputed: float
    predicted_ms: float


@dataclasses.dataclass(frozen=True)
class Plan:
    schedule: str
    source: str = dataclasses.field(repr=False)
    stages: tuple[str, ...]
    kernels: tuple[Kernel, ...]
    lanes: int
    intermediate_bytes: int
    bytes_per_pixel: float
    operations_per_pixel: float
    predicted_ms: float
    glsl: bool
    tuned: bool


@dataclasses.dataclass(frozen=True)
class KernelTime:
    name: str
    start_ms: float
    duration_ms: float


@dataclasses.dataclass(frozen=True)
class Timings:
    compile_ms: float
    compiled: bool
    upload_ms: float
    download_ms: float
    handover_ms: float
    kernels_ms: float
    kernels: tuple[KernelTime, ...]


def _stages(info: CData) -> tuple[str, ...]:
    return tuple(string(info.stages).split())


def _kernels(pipeline: CData) -> tuple[Kernel, ...]:
    found = structs(lib.cel_pipeline_kernel, pipeline, "cel_kernel_info")
    return tuple(record(Kernel, info, stages=_stages(info)) for info in found)


def plan_of(pipeline: CData) -> Plan | None:
    info = ffi.new("cel_plan_info *")
    if not lib.cel_pipeline_plan(pipeline, info):
        return None
    return record(Plan, info, stages=_stages(info), kernels=_kernels(pipeline))


def timings_of(pipeline: CData, timings: CData) -> Timings:
    timed = zip(_kernels(pipeline), timings.kernels[0 : timings.kernel_count], strict=False)
    kernels = (KernelTime(kernel.name, time.start_ms, time.duration_ms) for kernel, time in timed)
    return record(Timings, timings, kernels=tuple(kernels))
