#!/usr/bin/env bash
# packaging.sh SOURCE: configures, installs and uses that tree in each documented way.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

library=$1 cmake=${CMAKE:-cmake} cpack=${CPACK:-cpack} cxx=${CXX:-c++}

configure_consumer() {
  "$cmake" -S "$here/consumer" -B "$1" -DMETHOD="$1" -DLIBRARY_SOURCE="$library" "${@:2}"
}

# has_targets FOLDER TARGET...: the build in that folder has them all.
has_targets() {
  local target
  "$cmake" --build "$1" --target help >targets
  for target in "${@:2}"; do grep -w -e "$target" targets; done
}

"$cmake" -S "$library" -B package -DCLBLAST_BUILD_{TESTS,EXAMPLES,BENCHMARKS,TOOLS,SHIMS}=OFF \
  -DCLBLAST_INSTALL=ON -DCLBLAST_WERROR=ON
for option in BUILD_{TESTS,EXAMPLES,BENCHMARKS,TOOLS,SHIMS} INSTALL WERROR; do
  grep "^CLBLAST_$option:BOOL=" package/CMakeCache.txt
done
opencl_hpp_dir=$(sed -n 's/^CLBLAST_OPENCL_HPP_DIR:PATH=//p' package/CMakeCache.txt)
[[ -f $opencl_hpp_dir/CL/opencl.hpp ]]

"$cmake" --build package
"$cmake" --install package --prefix "$work/installed"
mv installed moved
ls moved/include/clblast/drop-in/clblast{,_c,_half}.h moved/share/pkgconfig/clblast-hpp.pc \
  moved/share/cmake/clblast/clblastConfig{,Version}.cmake
sed -n 's|^#include <\(clblast/.*\)>$|moved/include/\1|p' "$here/declarations.cpp" | xargs ls
(cd package && "$cpack" && ls clblast-hpp-*.tar.gz)

configure_consumer find_package -DCMAKE_PREFIX_PATH="$work/moved" \
  -DCLBLAST_OPENCL_HPP_DIR="$opencl_hpp_dir"
"$cmake" --build find_package
find_package/consumer

if command -v pkg-config; then
  export PKG_CONFIG_PATH=$work/moved/share/pkgconfig
  pkg-config --atleast-version=0.1.0 clblast-hpp
  read -r -a flags < <(pkg-config --cflags --libs clblast-hpp)
  "$cxx" -std=c++20 "$here/consumer/main.cpp" -o plain "${flags[@]}"
  ./plain
fi

# The other programs are built from the source tree, so these only have to find their targets.
configure_consumer FetchContent
configure_consumer add_subdirectory -DCLBLAST_BUILD_SHIMS=ON -DSHIMS=ON
has_targets add_subdirectory clblast_c clblast_netlib
"$cmake" -S "$library" -B package -DCLBLAST_BUILD_{EXAMPLES,BENCHMARKS,TOOLS}=ON
has_targets package clblast-info clblast-tune clblast-bench clblast-startup
