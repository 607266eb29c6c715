"""Writes the C source of celfuse._native from the public headers: COMPILER OUTPUT HEADER..."""

import re
import subprocess
import sys
from pathlib import Path

from cffi import FFI

# What the preprocessor leaves no trace of, and our callback.
MORE = """
static char *const CEL_VERSION;
cel_format CEL_FORMAT(cel_component component, int channels);
extern "Python" void forward_log(void *user, const char *message);
"""


def declarations(compiler: str, headers: list[Path]) -> str:
    """The headers as cffi reads them: with no system header, macro or attribute."""
    text = re.sub(r"(?m)^#include .*", "", "".join(header.read_text() for header in headers))
    command = [compiler, "-E", "-P", "-undef", "-x", "c", "-"]
    code = subprocess.check_output(command, input=text, text=True)
    limits = re.findall(r"(?m)^#define (CEL_\w+) +\d", text)
    return code + "".join(f"#define {name} ...\n" for name in limits)


def main(compiler: str, output: str, *paths: str) -> None:
    headers = sorted(map(Path, paths), key=lambda header: header.name != "celfuse.h")
    ffi = FFI()
    ffi.cdef(declarations(compiler, headers) + MORE)
    ffi.set_source("celfuse._native", "".join(f"#include <celfuse/{h.name}>\n" for h in headers))
    ffi.emit_c_code(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
