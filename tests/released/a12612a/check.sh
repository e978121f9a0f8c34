# shellcheck shell=bash
# Each script sources this. It then runs in a temporary folder, and stops at the first failure.
set -Eeuo pipefail
trap 'echo "The command in line $LINENO failed: $BASH_COMMAND" >&2' ERR

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CLBLAST_CACHE_DIR CLBLAST_LOG CLBLAST_PROFILE CLBLAST_VENDOR_KERNELS

# fails COMMAND...: succeeds only if the command does not.
fails() { ! "$@"; }

# profile_for DEVICE: prints the stored profile, with that device's name in it.
profile_for() {
  local line
  while IFS= read -r line; do
    [[ $line != "device = "* ]] || line="device = $1"
    printf '%s\n' "$line"
  done <"$here/stored/tuned.profile"
}
