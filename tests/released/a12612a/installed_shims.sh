#!/usr/bin/env bash
# installed_shims.sh PREFIX LIBDIR: builds the programs in C against an install.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

cmake=${CMAKE:-cmake}
ls "$1/$2"/libclblast_{c,netlib}.so{,.1}

"$cmake" -S "$here/consumer" -B build -DMETHOD=find_package -DSHIMS=ON -DCMAKE_PREFIX_PATH="$1"
"$cmake" --build build --target c_api host_blas
build/host_blas
