"""A small frame, and a small style of our own. As a program, it checks an installed package."""

from pathlib import Path

import numpy as np

import celfuse

HEIGHT, WIDTH = 24, 40
STYLE = Path(__file__).with_name("edges.ini")


def square() -> dict[str, np.ndarray]:
    """A red square, whose id is 7, in front of a grey wall."""
    color = np.full((HEIGHT, WIDTH, 3), 0.5, np.float32)
    depth = np.full((HEIGHT, WIDTH), 9, np.float32)
    ids = np.zeros((HEIGHT, WIDTH), np.uint32)
    inside = np.s_[4:12, 10:30]
    color[inside], depth[inside], ids[inside] = (1, 0, 0), 2, 7
    return {"color": color, "depth": depth, "id": ids}


def expected(gain: float = 1) -> np.ndarray:
    """What STYLE makes of it."""
    frame = square()
    picture = np.ones((HEIGHT, WIDTH, 4), np.float32)
    picture[..., :3] = frame["color"] * gain
    picture[:, :-1, :3][np.diff(frame["depth"]) != 0] = 0
    return picture


if __name__ == "__main__":
    picture = celfuse.stylize(**square(), style=STYLE, dtype=np.float32)
    np.testing.assert_array_equal(picture, expected())
