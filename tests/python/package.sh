#!/bin/bash
# pip installs the package from a git URL, and then from the wheel that it built on the way, each
# time into a new virtual environment. The tests of this folder run in the second.
# shellcheck source=tests/package/common.sh
source "$CELFUSE_SOURCE/tests/package/common.sh"

mkdir -p origin/docs
cp -r "$CELFUSE_SOURCE"/{CMakeLists.txt,pyproject.toml,cmake,data,host,include,kernels,python} origin
cp "$CELFUSE_SOURCE/docs/python.md" origin/docs
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm "The sources"

# ENVIRONMENT REQUIREMENT...
install_into() {
    python3 -m venv --without-pip "$1"
    python3 -m pip --python "$1/bin/python" install -q --no-compile --cache-dir cache "${@:2}"
}

export PYTHONPYCACHEPREFIX=$work/bytecode OPENBLAS_NUM_THREADS=1
# Unoptimized, it builds in a third of the time. pip keeps the wheel of a URL that names a commit.
SKBUILD_CMAKE_BUILD_TYPE=None install_into from-git "git+file://$work/origin@$(git -C origin rev-parse HEAD)"
wheel=$(find cache -name 'celfuse-*-abi3-*.whl')
[[ -f $wheel ]] || fail "pip built no wheel for the stable ABI"
rm -rf origin
install_into from-wheel "$wheel" pytest moderngl

module=$(find from-wheel -name '_native*.so')
if objdump -p "$module" | grep NEEDED | grep -vE 'lib(m|c|dl|pthread)\.|ld-linux'; then
    fail "the wheel needs more of the system than its C library"
fi
[[ $(nm -D --defined-only -j "$module") == PyInit__native ]] || fail "the module exports the library"

from-git/bin/python "$CELFUSE_SOURCE/tests/python/scene.py"
from-wheel/bin/python -m pytest -q -p no:cacheprovider -W error "$CELFUSE_SOURCE/tests/python"
