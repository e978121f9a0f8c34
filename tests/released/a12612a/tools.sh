#!/usr/bin/env bash
# tools.sh FOLDER: runs the clblast-info and clblast-tune of that folder with each flag.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

info=$1/clblast-info tune=$1/clblast-tune

for flag in --help -h; do
  "$info" "$flag"
  "$tune" "$flag"
done
"$info" --no-self-test

"$tune" --seconds 1 --type float --class plain
grep '^version = ' clblast.profile

# The stored profile is the starting point, and its lines for other jobs stay.
profile_for "$(sed -n 's/^device = //p' clblast.profile)" >old.profile
"$tune" --output old.profile --seconds 1 --type float --class plain
grep '^gemm_tensor half large:' old.profile

"$tune" -o short.profile --seconds 1 \
  --type float,double,half,bfloat16,complex_float,complex_double \
  --class plain,transposed,symmetric,large,medium,small,tall,wide,deep
[[ -s short.profile ]]
