#!/usr/bin/env bash
# command_lines.sh INFO TUNE PROGRAM: runs the tools, and a program under the library's variables.
set -euo pipefail
info=$1 tune=$2 program=$3
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
unset CLBLAST_PROFILE CLBLAST_LOG CLBLAST_CACHE_DIR CLBLAST_CHECK_KERNELS

# expect STATUS PATTERN COMMAND...: what the command prints, left in the file `out`, has the pattern.
expect() {
  local status=0
  "${@:3}" >out 2>&1 || status=$?
  ((status == $1)) && grep -Eq -- "$2" out && return
  echo "Expected status $1 and '$2' from ${*:3}, but got $status and:"
  cat out
  exit 1
}

expect 0 '^All is well; see clblast-report.txt' "$info" --report --seconds 1
[[ $(grep -c '^Checking [a-z_0-9]* [a-z]' out) == 35 ]]
for line in '^  Extensions: .*cl_khr' '^35 of 35 checks passed' '^  peak: bandwidth.* GB/s$' \
  '^  gemm half, order [0-9]+ .* GFLOP/s, [0-9]+% of the peak$' '^  axpy float.* of the peak$'; do
  expect 0 "$line" cat clblast-report.txt
done
rm clblast-report.txt && mkdir clblast-report.txt
expect 1 'cannot write clblast-report.txt' "$info" --report
expect 1 "--seconds: '' is not" "$info" --seconds
expect 1 'CLBLAST_CHECK_KERNELS=0 is not one of' env CLBLAST_CHECK_KERNELS=0 "$info" --no-self-test
expect 0 '^ +half +gemm_[a-z]+: ' "$info" --no-self-test
device=$(sed -n 's/^[0-9]*: \(.*\) (default)$/\1/p' out)
expect 1 "unexpected argument '--what'" "$info" --what

expect 0 '^clblast: [a-z0-9]+ float; .*[0-9]x[0-9].*launches [0-9]+; built in [0-9]+ ms$' \
  env CLBLAST_LOG=1 CLBLAST_CACHE_DIR=cache "$program"
expect 0 '^clblast-[0-9]+\.bin$' ls cache
# A process that compiled would replace the files.
files=$(ls --inode cache)
[[ $(CLBLAST_LOG=0 CLBLAST_CACHE_DIR=cache "$program" 2>&1) != *"built in"* ]]
[[ $(ls --inode cache) == "$files" ]]

# Far slower than the default on any device.
cat >poor <<EOF
version = 1
device = $device
gemm_tiled float large: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed float large: vector_bytes=32 panel_cols=6 pack_rows=192 step_depth=16 largest_block=64
matvec float transposed: group_size=1 item_cols=8 groups_per_unit=64
EOF
expect 0 'float +gemm_[a-z]+: the profile chooses it' env CLBLAST_PROFILE=poor "$info" --no-self-test
sed 's/tile_k=4/tile_k=5/' poor >bad
expect 1 'CLBLAST_PROFILE: bad:3: tile_k must be' env CLBLAST_PROFILE=bad "$info" --no-self-test

sed 's/^device = /&another /' poor >other
mismatch="CLBLAST_PROFILE is not applied: it says 'device = another "
expect 0 "$mismatch" env CLBLAST_PROFILE=other "$info" --no-self-test
expect 0 "^clblast: $mismatch" env CLBLAST_PROFILE=other CLBLAST_LOG=1 "$program"
for file in bad other; do
  cp $file before
  expect 1 "--output: $file" "$tune" --output $file
  cmp $file before
done
expect 1 'cannot write' "$tune" --output no/such/folder
expect 1 "--type: 'single' is not known" "$tune" --type float,single
expect 1 "--seconds: '0' is not" "$tune" --seconds 0
expect 0 'Not reached: .*complex_float symmetric' env CLBLAST_PROFILE=new "$tune" -o new --seconds 1

# Ctrl-C, once the bar shows that a job has begun: that job's result is still written.
touch log
interrupt() {
  for _ in {1..600}; do
    if grep -q '\[[#.]*\] [0-9]*% float large' log; then kill -INT "$(<pid)" && return; fi
    sleep 0.1
  done
}
interrupt &
expect 130 'Use it with' script --quiet --return --flush log \
  --command "echo \$\$ >pid; exec '$tune' -o poor --seconds 600 --type float --class large,transposed" </dev/null
expect 0 'float large: .*cut short' cat log
expect 0 'Not reached: float transposed' cat log
expect 0 '^matvec float transposed' cat poor
expect 0 '^1$' grep -c '^gemm_' poor
