"""Arrays of every layout and type mean what they should, and are copied only where they must be."""

import ctypes
import tracemalloc

import numpy as np
import pytest
from scene import HEIGHT, STYLE, WIDTH, expected, square

import celfuse
from celfuse._arrays import describe
from celfuse._native import ffi, lib


def noise(*shape, dtype=np.float32):
    return np.random.default_rng(1).integers(1, 100, shape, np.uint8).astype(dtype)


IN_PLACE = {
    "packed": lambda h, w: noise(h, w, 3),
    "grey": lambda h, w: noise(h, w),
    "half": lambda h, w: noise(h, w, 4, dtype=np.float16),
    "bytes": lambda h, w: noise(h, w, 3, dtype=np.uint8),
    "words": lambda h, w: noise(h, w, 3, dtype=np.uint16),
    "cropped": lambda h, w: noise(h + 2, w + 5, 3)[1:-1, 2:-3],
    "every other row": lambda h, w: noise(2 * h, w, 3)[::2],
    "flipped": lambda h, w: noise(h, w, 3)[::-1],
    "channels apart": lambda h, w: np.moveaxis(noise(3, h, w), 0, -1),
    "apart and flipped": lambda h, w: np.moveaxis(noise(3, h, w), 0, -1)[::-1],
    "rgb of rgba": lambda h, w: noise(h, w, 4)[..., :3],
    "alpha of rgba": lambda h, w: noise(h, w, 4)[::-1, :, 3],
    "read-only": lambda h, w: np.frombuffer(noise(h, w).tobytes(), np.float32).reshape(h, w),
}
COPIED = {
    "float64": lambda h, w: noise(h, w, 3, dtype=np.float64),
    "big-endian": lambda h, w: noise(h, w, 3, dtype=">f4"),
    "bgr": lambda h, w: noise(h, w, 3)[..., ::-1],
    "mirrored": lambda h, w: noise(h, w, 3)[:, ::-1],
    "fortran": lambda h, w: np.asfortranarray(noise(h, w, 3)),
    "broadcast": lambda h, w: np.broadcast_to(np.float32([1, 2, 3]), (h, w, 3)),
}


@pytest.mark.parametrize("layout", IN_PLACE | COPIED)
def test_what_is_copied(layout):
    color = (IN_PLACE | COPIED)[layout](600, 800)
    depth, output = noise(600, 800), np.empty((600, 800, 4), np.uint8)[::-1]
    pipeline = celfuse.Pipeline(STYLE)
    tracemalloc.start()
    pipeline.plan(color=color, depth=depth, output=output)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (peak > 600 * 800) == (layout in COPIED)


def read_back(plane, shape, dtype, within):
    """What the library will read of a plane, all of which must lie within an array."""
    channels, item = plane.format % 16, np.dtype(dtype).itemsize
    pixel = item if plane.channel_pitch else item * channels
    strides = (plane.pitch, pixel, plane.channel_pitch or item)
    offset = int(ffi.cast("uintptr_t", plane.data)) - within.ctypes.data
    memory = (ctypes.c_char * within.nbytes).from_address(within.ctypes.data)
    pixels = np.ndarray((*shape[:2], channels), dtype, memory, offset, strides)  # checks the bounds
    pixels = pixels[::-1] if plane.origin == lib.CEL_ORIGIN_BOTTOM else pixels
    return pixels[..., plane.channel - 1, None] if plane.channel else pixels[..., : shape[2]]


def test_any_view_is_described_exactly_or_declined():
    random, taken = np.random.default_rng(2), 0
    for _ in range(1500):
        shape = random.integers(1, [6, 6, 5])
        order = random.permutation(3) if random.random() < 0.4 else np.arange(3)
        whole = np.arange(shape.prod(), dtype=np.uint16)
        view = whole.reshape(shape[order]).transpose(np.argsort(order))
        cuts = [
            slice(random.integers(n), random.integers(n) + 2, random.choice([1, 1, 1, 2]))
            for n in shape
        ]
        view = view[tuple(cuts)][tuple(np.s_[:: random.choice([1, 1, -1])] for _ in shape)]
        plane = ffi.new("cel_plane *")
        if view.size and describe(plane, view, "uint16", spare=3):
            np.testing.assert_array_equal(read_back(plane, view.shape, view.dtype, whole), view)
            assert plane.pitch >= view.shape[1] * (1 if plane.channel_pitch else plane.format % 16)
            taken += 1
    assert taken > 250


def test_types_and_layouts_reach_the_kernels(tmp_path):
    """All in one run, as each layout would take a program of its own."""
    size = (HEIGHT, WIDTH)
    (tmp_path / "tag.cl").write_text(
        "//!INPUT tags int\n//!OUTPUT tag int\nINLINE ilane stage(PIXEL) { return tags(0, 0); }"
    )
    style = celfuse.Style.parse("[style]\nstages = tag.cl", tmp_path / "style.ini")
    octets = noise(*size, 3, dtype=np.uint8)
    inputs = {
        "color": octets,
        "albedo": celfuse.Plane(octets, component="unorm8", origin="bottom"),
        "light": IN_PLACE["apart and flipped"](*size),
        "specular": IN_PLACE["rgb of rgba"](*size),
        "emission": COPIED["bgr"](*size).astype(np.float16),
        "depth": noise(*size, dtype=np.float64),
        "gloss": IN_PLACE["alpha of rgba"](*size),
        "rim_mask": noise(*size) > 50,
        "id": noise(*size, dtype=np.int64) + 2**31,
        "material": noise(*size, dtype=np.int16),
    }
    wanted = inputs | {
        "color": np.where(octets > 10, ((octets / 255 + 0.055) / 1.055) ** 2.4, octets / 3294.6),
        "albedo": octets[::-1] / 255,
        "tag": noise(*size, dtype=np.uint8),
    }
    shown = {name: np.zeros(values.shape, np.float32) for name, values in wanted.items()}
    shown["id"] = np.zeros(size, np.uint32)
    shown["light"] = np.moveaxis(np.zeros((3, *size), np.float32), 0, -1)[::-1]
    shown["depth"] = np.zeros(size, np.float64)
    rgba = np.full((*size, 4), -1, np.float32)
    shown["specular"] = rgba[..., :3]

    keys = {name.replace("_", "-"): array for name, array in shown.items()}
    celfuse.stylize(
        **inputs, named={"tags": wanted["tag"]}, shown=keys, style=style, schedule="lanes=1",
        show="gloss", output=celfuse.Plane(gloss := np.zeros(size, np.float32), origin="bottom"),
    )  # fmt: skip
    for name, values in wanted.items():
        tolerance = 2e-3 if name in ("color", "albedo") else 0
        np.testing.assert_allclose(shown[name], values, rtol=tolerance, err_msg=name)
    np.testing.assert_array_equal(gloss[::-1], inputs["gloss"])
    assert (rgba[..., 3] == -1).all()


def test_an_output_may_overlap_an_input():
    frame = square()
    output = np.zeros((HEIGHT, WIDTH, 4), np.float32)
    color = output.reshape(-1)[: frame["color"].size].reshape(frame["color"].shape)
    color[...] = frame.pop("color")
    celfuse.stylize(color=color, **frame, style=STYLE, output=output.copy())  # laid out alike
    assert celfuse.stylize(color=color, **frame, style=STYLE, output=output) is output
    np.testing.assert_array_equal(output, expected())


def test_a_fourth_channel_that_is_cut_off_is_no_coverage():
    pipeline, frame = celfuse.Pipeline(STYLE), square() | {"transparent": True}
    rgba = noise(HEIGHT, WIDTH, 4)
    source = [
        pipeline.plan(**frame | {"color": color}).source
        for color in (rgba[..., :3], rgba[..., :3].copy(), rgba)
    ]
    assert source[0] == source[1] != source[2]


def test_pinned_memory_outlives_its_context():
    pinned = celfuse.Context().pinned((HEIGHT, WIDTH, 4), np.float32)[...]
    celfuse.stylize(**square(), style=STYLE, output=pinned)
    np.testing.assert_array_equal(pinned, expected())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"depth": noise(WIDTH, HEIGHT)}, "depth is 24x40 pixels, but color is 40x24"),
        ({"output": noise(2, 2, 4)}, "output is 2x2"),
        ({"color": noise(3, HEIGHT, WIDTH)}, "moveaxis"),
        ({"color": "picture.png"}, "color plane's shape"),
        ({"color": noise(0, 0, 3)}, "empty"),
        ({"color": noise(HEIGHT, WIDTH, 3, dtype=np.int64)}, "cannot be int64"),
        ({"depth": noise(HEIGHT, WIDTH, dtype=np.complex64)}, "cannot be complex64"),
        ({"id": noise(HEIGHT, WIDTH, dtype=np.int64) << 32}, "do not fit 32 bits"),
        ({"depth": celfuse.Plane(noise(HEIGHT, WIDTH), component="unorm8")}, "cannot hold"),
        ({"depth": celfuse.Plane(noise(HEIGHT, WIDTH), origin="left")}, "one of .*top"),
        ({"output": IN_PLACE["read-only"](HEIGHT, WIDTH)}, "writable"),
        ({"dtype": np.int32}, "cannot be int32"),
        ({"named": {f"n{i}": noise(HEIGHT, WIDTH) for i in range(99)}}, "at most"),
    ],
)
def test_bad_planes_are_named(change, message):
    with pytest.raises(celfuse.ArgumentError, match=message):
        celfuse.stylize(**square() | change, style=STYLE)
