# shellcheck shell=bash
# The Python environment of the plots, in build/python. Sourced at the top of the tree, not run.

source scripts/packages.sh

python=$PWD/build/python/bin/python

# install_python_packages FILE: installs a requirements file, unless that was done since it changed.
install_python_packages() {
  local stamp=build/python/${1##*/}
  if cmp -s "$1" "$stamp"; then return; fi
  need python3-venv python3 -c 'import ensurepip, venv'
  install_missing
  echo "Installing $1 into build/python" >&2
  [[ -x build/python/bin/pip ]] || python3 -m venv build/python
  "$python" -m pip install --quiet --no-compile --requirement "$1"
  cp "$1" "$stamp"
}
