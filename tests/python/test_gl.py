"""moderngl's textures and framebuffers, in a headless context."""

from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scene import HEIGHT, STYLE, WIDTH, expected, square

import celfuse

SIZE = (WIDTH, HEIGHT)


@pytest.fixture(scope="module")
def gl():
    context = moderngl.create_context(standalone=True, backend="egl", libgl="libOpenGL.so.0")
    yield context
    context.release()


@pytest.fixture(scope="module")
def pipeline(gl):
    with celfuse.Pipeline(STYLE, context=celfuse.GLContext(path="compute")) as pipeline:
        yield pipeline


def upload(gl, array):
    return gl.texture(SIZE, array.size // (WIDTH * HEIGHT), array[::-1].tobytes(), dtype="f4")


def download(texture):
    return np.frombuffer(texture.read(), np.float32).reshape(HEIGHT, WIDTH, 4)[::-1]


def test_textures_and_arrays_mix(gl, pipeline):
    assert pipeline.context.path == "compute"
    frame = square()
    color, depth = upload(gl, frame["color"]), upload(gl, frame["depth"])
    output = gl.texture(SIZE, 4, dtype="f4")
    assert pipeline.run(color=color, depth=celfuse.Texture(depth.glo), output=output) is output
    assert_array_equal(download(output), expected())
    assert_array_equal(pipeline.run(color=color, depth=depth, dtype=np.float32), expected())

    upside_down = celfuse.Plane(output, origin="top")
    pipeline.run(color=color, depth=frame["depth"], output=upside_down)
    assert_array_equal(download(output), expected()[::-1])


@pytest.mark.parametrize("how", ["apply", "run"])
def test_a_framebuffer_in_place(gl, pipeline, how):
    color = gl.texture(SIZE, 4, dtype="f4")
    framebuffer = gl.framebuffer(color, gl.depth_renderbuffer(SIZE))
    framebuffer.use()
    framebuffer.clear(0.5, 0.5, 0.5, 1, depth=0.9)
    framebuffer.clear(1, 0, 0, 1, depth=0.2, viewport=(10, HEIGHT - 12, 20, 8))
    clip = [[1, 0, 0, 0], [0, 2, 0, 0], [0, 0, -1.2, -2.2], [0, 0, -1, 0]]
    if how == "apply":
        pipeline.apply(framebuffer, clip)
    else:
        depth, camera = celfuse.Attachment(framebuffer, "depth"), celfuse.Camera(clip=clip)
        pipeline.run(color=framebuffer, depth=depth, output=framebuffer, camera=camera)
    assert_array_equal(download(color), expected())


def test_mistakes(gl, pipeline):
    color = upload(gl, square()["color"])
    with pytest.raises(celfuse.ArgumentError, match="Renderbuffer"):
        pipeline.run(color=color, depth=gl.depth_renderbuffer(SIZE))
    with pytest.raises(celfuse.ArgumentError, match="depth is 2x2"):
        pipeline.run(color=color, depth=np.ones((2, 2)))
    with ThreadPoolExecutor(1) as elsewhere:
        with pytest.raises(celfuse.GLError, match="current"):
            elsewhere.submit(pipeline.run, color=color, depth=color).result()
        with pytest.raises(celfuse.GLError, match="current"):
            elsewhere.submit(celfuse.GLContext).result()
