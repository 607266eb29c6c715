#!/usr/bin/env python3
"""Writes the built-in ramps beside this file. Texels are linear: nothing decodes them."""
import struct
import zlib
from pathlib import Path

WIDTH = 256
Band = tuple[float, tuple[int, int, int]]  # the light at which it starts, and its colour


def grey(level: int) -> tuple[int, int, int]:
    return (level, level, level)


RAMPS: dict[str, list[Band]] = {
    "two-band": [(0, grey(0)), (0.5, grey(255))],
    "three-band": [(0, grey(0)), (0.25, grey(115)), (0.55, grey(255))],
    "four-band": [(0, grey(0)), (0.15, grey(70)), (0.35, grey(150)), (0.6, grey(255))],
    "sunset": [(0, (25, 0, 70)), (0.3, (215, 60, 40)), (0.55, (255, 215, 140))],
    "moonlight": [(0, (0, 0, 45)), (0.3, (25, 70, 160)), (0.6, (150, 200, 255))],
    "skin": [(0, (60, 0, 15)), (0.42, (225, 70, 40)), (0.5, grey(255))],
}


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(bands: list[Band]) -> bytes:
    row = bytearray([0])
    for x in range(WIDTH):
        row.extend([color for start, color in bands if start <= (x + 0.5) / WIDTH][-1])
    header = struct.pack(">IIBBBBB", WIDTH, 1, 8, 2, 0, 0, 0)
    chunks = [(b"IHDR", header), (b"IDAT", zlib.compress(row, 9)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


if __name__ == "__main__":
    for name, ramp in RAMPS.items():
        Path(__file__).with_name(f"{name}.png").write_bytes(png(ramp))
