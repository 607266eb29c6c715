"""Running frames. Most of these share one program."""

import multiprocessing
import shutil
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scene import HEIGHT, STYLE, WIDTH, expected, square

import celfuse


def stylize(style=STYLE, **more):
    return celfuse.stylize(**square(), style=style, dtype=np.float32, **more)


def test_a_built_in_style_draws_lines():
    frame = square()
    frame["color"] = (frame["color"] * 255).astype(np.uint8)
    normal = np.broadcast_to(np.float32([0, 0, 1]), (HEIGHT, WIDTH, 3))
    picture = celfuse.stylize(
        **frame, albedo=frame["color"], normal=normal, style="classic", schedule="lanes=1"
    )
    assert (picture.shape, picture.dtype) == ((HEIGHT, WIDTH, 4), np.uint8)
    red, green, _, alpha = picture[8, 20]
    assert (red > 150, green < 80, alpha) == (True, True, 255)
    assert picture[8, 7:13, :3].max(axis=1).min() < picture[20, 2, 0] / 2


def test_nothing_of_a_frame_passes_to_the_next():
    pipeline, frame = celfuse.Pipeline(STYLE), square() | {"dtype": np.float32}
    first = pipeline.run(**frame)
    for change, picture in (
        ({"color": frame["color"] * 2}, expected(2)),
        ({key: frame[key][:9].copy() for key in square()}, expected()[:9]),
        ({"color": frame["color"][::-1], "depth": frame["depth"][::-1]}, expected()[::-1]),
        ({"color": frame["color"].astype(np.float64)}, expected()),
        ({"dtype": np.float64}, expected()),
    ):
        for _ in range(2):
            assert_array_equal(pipeline.run(**frame | change), picture)
        assert_array_equal(pipeline.run(**frame), expected())
    assert_array_equal(first, expected())

    for change in ({"depth": None}, {"depth": frame["depth"][1:]}, {"supersampling": 99}):
        pipeline.run(**frame, supersampling=1)
        with pytest.raises(celfuse.ArgumentError):
            pipeline.run(**frame | {"supersampling": 1} | change)
        assert_array_equal(pipeline.run(**frame), expected())

    color = weakref.ref(frame.pop("color"))
    assert color() is None


def test_parameters_last_for_one_call():
    assert_array_equal(stylize(parameters={"gain.by": 2}), expected(2))
    assert_array_equal(stylize(), expected())
    with pytest.raises(celfuse.StyleError):
        stylize(parameters={"gain.by": 99})
    assert_array_equal(stylize(parameters={"gain.by": 2}), expected(2))


def test_pipelines_are_kept_until_released(monkeypatch):
    made, create = [], celfuse.Pipeline.__init__
    monkeypatch.setattr(
        celfuse.Pipeline, "__init__", lambda *some, **more: made.append(create(*some, **more))
    )
    for round in (1, 2):
        celfuse.release()
        for gain in (2, 3, 3):
            assert_array_equal(stylize(parameters={"gain.by": gain}), expected(gain))
        assert len(made) == round


def test_a_style_that_has_changed_is_taken_anew(tmp_path):
    style = celfuse.Style(STYLE)
    assert_array_equal(stylize(style), expected())
    style["gain.by"] = 2
    assert_array_equal(stylize(style), expected(2))

    mine = tmp_path / "mine.ini"
    for gain in (3, 0.5):
        mine.write_text(f'[style]\nextends = "{STYLE}"\n[gain]\nby = {gain}')
        assert_array_equal(stylize(mine), expected(gain))


def test_a_stage_that_does_not_compile_is_blamed(tmp_path):
    for name in ("edges.ini", "edges.cl"):
        shutil.copy(STYLE.with_name(name), tmp_path)
    text = STYLE.with_name("gain.cl").read_text()
    (tmp_path / "gain.cl").write_text(text.replace("scale", "skale"))
    with pytest.raises(celfuse.CompileError, match=r"gain\.cl:6"):
        stylize(tmp_path / "edges.ini")


def test_overrides_by_name_and_layers():
    frame = square()
    with celfuse.Pipeline(STYLE, {"gain.by@Sq*": 4}) as pipeline:
        for names, gain in (({"Square": 7, "Wall": 0}, 4), ([("Squash", 1), ("Red", 7)], 1)):
            layers = pipeline.layers(["gain", "depth"], **frame, object_names=names)
            assert list(layers["gain"][[8, 20], 20, 0]) == [gain, 0.5]
        assert_array_equal(layers["depth"][..., 0], frame["depth"])
    with pytest.raises(celfuse.ArgumentError, match="closed"):
        pipeline.style["gain.by"] = 1


def test_remarks_are_logged(caplog):
    frame = square() | {"id": None}
    celfuse.Pipeline(STYLE, {"gain.by@id7": 2}).plan(**frame)
    assert "lacks the id plane" in caplog.text


def test_a_kept_pipeline_and_its_timings():
    pipeline = celfuse.Pipeline(STYLE, context=celfuse.Context(profile=True))
    assert pipeline.context.device.name in [device.name for device in celfuse.devices()]
    while not pipeline.prepare(**square(), dtype=np.float32, wait=False):
        threading.Event().wait(0.005)
    pipeline.style["gain.by"] = 2
    assert_array_equal(pipeline.run(**square(), dtype=np.float32), expected(2))
    timings = pipeline.timings()
    assert [k.name for k in timings.kernels] == [k.name for k in pipeline.plan().kernels]
    assert timings.kernels_ms == pytest.approx(sum(k.duration_ms for k in timings.kernels))
    assert timings.kernels_ms > 0


def test_threads_get_their_own_parameters():
    gains = [step / 16 for step in range(100)]
    with ThreadPoolExecutor(4) as pool:
        pictures = pool.map(lambda gain: stylize(parameters={"gain.by": gain}), gains)
    for gain, picture in zip(gains, pictures, strict=True):
        assert_array_equal(picture, expected(gain))


def test_other_threads_run_during_a_frame():
    frame, pipeline = square(), celfuse.Pipeline(STYLE)
    output = pipeline.run(**frame, dtype=np.float32)
    go, ran = threading.Event(), threading.Event()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only letting go of the GIL lets another run
    try:
        threading.Thread(target=lambda: go.wait() and ran.set()).start()
        go.set()
        assert not ran.is_set()
        assert any(pipeline.run(**frame, output=output).size and ran.is_set() for _ in range(9999))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_fails_and_does_not_hang():
    stylize()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(stylize)
        with pytest.raises(celfuse.Error, match="spawn"):
            result.get(60)
