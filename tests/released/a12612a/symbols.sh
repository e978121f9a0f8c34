#!/usr/bin/env bash
# symbols.sh FOLDER: checks that the shared libraries there export all that the release's did.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

export LC_ALL=C
for library in libclblast_c libclblast_netlib; do
  [[ -e $1/$library.so ]]
  # Programs that were linked against the release ask for this name.
  nm -D --defined-only "$1/$library.so.1" | awk '{ sub(/@.*/, "", $3); print $3 }' | sort >exported
  comm -23 "$here/stored/$library.symbols" exported | tee missing
  [[ ! -s missing ]]
done
