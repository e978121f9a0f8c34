# shellcheck shell=bash
# Finds what a script needs, and on Debian or Ubuntu installs what is missing. Sourced, not run.

missing=()

# need PACKAGE COMMAND...: the Debian package is missing unless the command succeeds.
need() {
  local package=$1
  shift
  "$@" >/dev/null 2>&1 || missing+=("$package")
}

has_command() { command -v "$1"; }

has_header() { echo "#include <$1>" | "${CXX:-c++}" -x c++ -std=c++20 -E -; }

# Runs a command with a temporary folder in $work.
in_temporary_folder() {
  local work status=0
  work=$(mktemp -d)
  "$@" || status=$?
  rm -rf "$work"
  return "$status"
}

cmake_finds() {
  printf 'cmake_minimum_required(VERSION 3.21)\nproject(probe CXX)\nfind_package(%s REQUIRED)\n' \
    "$1" >"$work/CMakeLists.txt"
  cmake -S "$work" -B "$work/build"
}

opencl_lists_a_device() {
  "${CXX:-c++}" -x c++ - -o "$work/probe" -lOpenCL <<'EOF' && "$work/probe"
#include <CL/cl.h>
int main() {
  cl_platform_id platforms[64];
  cl_uint count = 0, devices = 0;
  clGetPlatformIDs(64, platforms, &count);
  for (cl_uint i = 0; i < count && i < 64 && devices == 0; ++i) {
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 0, nullptr, &devices);
  }
  return devices == 0;
}
EOF
}

install_missing() {
  ((${#missing[@]} > 0)) || return 0
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  if ! command -v apt-get >/dev/null || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
    echo "Please install these, or your system's equivalents, and run this again:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    exit 1
  fi
  echo "Installing with apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  missing=()
}

need_build_tools() {
  need g++ has_command "${CXX:-c++}"
  need cmake has_command cmake
  need make has_command make
  need ocl-icd-opencl-dev in_temporary_folder cmake_finds OpenCL
  need opencl-clhpp-headers has_header CL/opencl.hpp
}

need_test_libraries() {
  need catch2 in_temporary_folder cmake_finds Catch2
  need libeigen3-dev in_temporary_folder cmake_finds Eigen3
  need bsdutils has_command script
}

need_shim_test_tools() {
  need pkg-config has_command pkg-config
  need oclgrind has_command oclgrind
  need python3-venv python3 -c 'import ensurepip, venv'
  for package in libblas-dev libblas-test libclblast-dev liblapack-test libopenblas-dev libx11-dev \
    python3-dev python3-numpy; do
    need "$package" dpkg -L "$package"
  done
}

need_starpu() {
  need pkg-config has_command pkg-config
  for package in libstarpu-dev libopenmpi-dev openmpi-bin; do
    need "$package" dpkg -L "$package"
  done
}

# Comes last, since looking for a device takes the compiler and the loader.
install_missing_and_a_device() {
  install_missing
  need pocl-opencl-icd in_temporary_folder opencl_lists_a_device
  ((${#missing[@]} == 0)) || echo "There is no OpenCL device. PoCL makes one of the CPU."
  install_missing
}

job_count() { getconf _NPROCESSORS_ONLN; }

# Mesa's package also installs its older driver, Clover. Merely loading that aborts a program that
# uses libc++, and leaks in a module that no suppression can name. This loads only PoCL instead.
leave_out_clover() {
  local drivers=/etc/OpenCL/vendors
  if [[ -f $drivers/mesa.icd && -f $drivers/pocl.icd ]]; then
    export OCL_ICD_VENDORS=${OCL_ICD_VENDORS:-$drivers/pocl.icd}
  fi
}
