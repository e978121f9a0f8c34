#!/usr/bin/env bash
# environment.sh CONSUMER: runs that program under each of the library's variables.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

consumer=$1
device=$("$consumer" 2>quiet)

CLBLAST_DEVICE=0 "$consumer"
[[ $(CLBLAST_DEVICE=$(tr '[:lower:]' '[:upper:]' <<<"${device:1}") "$consumer") == "$device" ]]
fails env CLBLAST_DEVICE="no device has this name" "$consumer"

CLBLAST_CACHE_DIR=cache "$consumer"
ls cache/clblast-*.bin
mkdir old_cache
cp "$here"/stored/clblast-*.bin old_cache
CLBLAST_CACHE_DIR=old_cache "$consumer"

CLBLAST_PROFILE=$here/stored/tuned.profile "$consumer"
profile_for "$device" >renamed.profile
CLBLAST_PROFILE=renamed.profile "$consumer"
echo "This is not a profile." >bad.profile
fails env CLBLAST_PROFILE=bad.profile "$consumer"

CLBLAST_LOG=1 "$consumer" 2>logged
(($(wc -l <logged) > $(wc -l <quiet)))
CLBLAST_LOG=0 "$consumer"

for kernels in all unpatched none; do
  CLBLAST_VENDOR_KERNELS=$kernels "$consumer"
done
