#!/usr/bin/env bash
# benchmark.sh FOLDER: runs the clblast-bench and clblast-startup of that folder with each flag.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/check.sh"

bench=$1/clblast-bench

"$bench" -h
# Running every value would take minutes of building, so they are only parsed here.
"$bench" --routine axpy,dot,nrm2,asum,iamax,gemv,symv,ger,syr2,spr2,trmv,trsv \
  --routine gemm,symm,syrk,syr2k,trmm,trsm,omatcopy,convgemm --type s,d,c,z,h,b \
  --ops N,T,NN,NT,TN,TT --mode default,tf32,split,unpatched,portable \
  --peers CLBlast,cuBLAS,OpenBLAS,driver,none --help

"$bench" --routine gemm --type s --ops NN --mode default,portable --shape 2,2x3,2x3x4 --batch 2 \
  --peers none --rounds 1 --csv results.csv
for column in device routine type ops m n k batch mode library seconds speed unit \
  first_call_seconds ours_over_this failure; do
  [[ ,$(head -n 1 results.csv), == *,$column,* ]]
done
(($(wc -l <results.csv) >= 7))

"$1/clblast-startup"
