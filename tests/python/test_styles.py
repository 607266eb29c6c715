"""Styles, cameras, plans and errors: all that needs no kernel."""

import importlib.metadata
import importlib.resources
import pickle

import numpy as np
import pytest
from scene import STYLE, square

import celfuse
from celfuse._errors import BY_STATUS
from celfuse._native import ffi


def test_the_package_keeps_up_with_the_headers():
    assert celfuse.__version__ == importlib.metadata.version("celfuse")
    assert importlib.resources.files("celfuse").joinpath("py.typed").is_file()
    assert {0, *BY_STATUS} == set(ffi.typeof("cel_status").elements)
    members = set(dict(ffi.typeof("cel_frame").fields))
    derived = {"width", "height", "viewport_x", "viewport_y", "output"}
    assert members - derived == set(celfuse.Frame.__annotations__) - {"viewport"}
    assert set(dict(ffi.typeof("cel_camera").fields)) == set(celfuse.Camera.__annotations__)


@pytest.mark.parametrize(
    ("kind", "value", "values"),
    [
        ("float 1", np.float32(0.25), (0.25,)),
        ("int 1 range=0..9", np.int64(3), (3,)),
        ("bool true", np.False_, (0,)),
        ("color 1", (1, 0.5, 2), (1, 0.5, 2)),
        ("color 1", "#ff0000", (1, 0, 0)),
        ("width 1px", "2px 0.5%", (2, 0.5, 0)),
        ("floats 1", np.array([1e-30, 0.5]), (1e-30, 0.5)),
        ("colors 1", [(1, 0, 0), "#00ff00"], (1, 0, 0, 0, 1, 0)),
        ("colors 1", np.eye(3)[:2], (1, 0, 0, 0, 1, 0)),
        ("choice(a|b) a", "b", (1,)),
    ],
)
def test_values(tmp_path, kind, value, values):
    (tmp_path / "mine.cl").write_text(
        f"//!OUTPUT picture half3\n//!PARAM p {kind}\n"
        "INLINE vec3 stage(PIXEL) { return grey(0.0f); }"
    )
    style = celfuse.Style.parse("[style]\nstages = mine.cl", tmp_path / "style.ini")
    style["mine.p"] = value
    assert style.parameters["mine.p"].values == pytest.approx(values, rel=1e-6, abs=0)
    assert kind.startswith(style.parameters["mine.p"].type)


def test_a_style_is_copied_saved_and_loaded(tmp_path):
    assert "toon" in celfuse.styles()
    style = celfuse.Style("toon")
    copy = style.copy()
    copy.update({"outline.width": "5px", "outline.width@id3": "1px"})
    copy.save(path := tmp_path / "café.ini")
    assert celfuse.Style(path)["outline.width"] == "5px" != style["outline.width"]
    assert "id 3" in path.read_text()
    copy.clear_overrides()
    copy.save(path)
    assert "id 3" not in path.read_text()
    assert "outline.width" in style
    assert "outline.girth" not in style
    assert "outline.width" in style.reference()


VIEW = np.array([[0, 0, 1, 5], [0, 1, 0, 6], [-1, 0, 0, 7], [0, 0, 0, 1]])
CLIP = np.array([[1, 0, 0, 0], [0, 2, 0, 0], [0, 0, -1.2, -2.2], [0, 0, -1, 0]])


@pytest.mark.parametrize("view", [VIEW, np.asfortranarray(VIEW), VIEW.tolist(), VIEW.T.ravel()])
def test_matrices_arrive_column_by_column(view):
    camera = pickle.loads(pickle.dumps(celfuse.Camera(view=view)))._struct
    assert list(camera.view) == [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 5, 6, 7, 1]


def test_cameras():
    pipeline = celfuse.Pipeline(STYLE)

    def plan(**camera):
        return pipeline.plan(**square(), camera=celfuse.Camera(**camera)).source

    with pytest.raises(celfuse.MissingCameraError):
        plan(depth_encoding="gl")
    by_numbers = plan(depth_encoding="gl", fov_y=53, near_plane=1, far_plane=11)
    assert plan(depth_encoding="gl", clip=CLIP) == by_numbers != plan()
    with pytest.raises(celfuse.ArgumentError, match="no projection"):
        plan(clip=CLIP.T)
    with pytest.raises(celfuse.ArgumentError, match="transpose"):
        plan(view=VIEW.T, space="world")


def test_plans_follow_the_schedule():
    def kernels(schedule):
        pipeline = celfuse.Pipeline(STYLE, schedule=schedule)
        plan = pipeline.plan(**square(), dtype=np.float32)
        assert plan == pipeline.plan()
        assert plan.kernels[0].name in pipeline.explain()
        assert "digraph" in pipeline.explain("graphviz")
        return [kernel.stages for kernel in plan.kernels]

    assert kernels("fused") == [("gain", "edges")]
    assert kernels("[gain] [edges]") == [("gain",), ("edges",)]


@pytest.mark.parametrize(
    ("change", "kind", "message"),
    [
        ({"style": "tooon"}, celfuse.Error, "toon"),
        ({"style": "absent/mine.ini"}, celfuse.FileError, "mine.ini"),
        ({"style": "toon\0"}, celfuse.ArgumentError, "null"),
        ({"parameters": {"gain.bye": 1}}, celfuse.StyleError, "gain.by"),
        ({"parameters": {"gain.by": 99}}, celfuse.StyleError, "gain.by"),
        ({"parameters": {"gain.by": None}}, celfuse.StyleError, "None"),
        ({"parameters": {"gain.by@Kite": 1}, "object_names": {"Kit": 7}}, ValueError, "is Kit"),
        ({"object_names": {"Kit": -1}}, celfuse.ArgumentError, "from 0"),
        ({"schedule": "[gain"}, celfuse.ScheduleError, "."),
        ({"depth": None}, celfuse.MissingPlaneError, "depth"),
        ({"device": "no such device"}, celfuse.NoDeviceError, "no such device"),
        ({"window": (0, 0, 0, 9)}, celfuse.ArgumentError, "0x9"),
        ({"supersampling": 99}, celfuse.ArgumentError, "99"),
        ({"depth": celfuse.Texture(1)}, celfuse.ArgumentError, "GLContext"),
        ({"colour": 1}, TypeError, "no 'colour'; it has color"),
    ],
)
def test_errors_are_exceptions(change, kind, message):
    with pytest.raises(kind, match=message):
        celfuse.stylize(**square() | {"style": STYLE} | change)
