# Runs the benchmark BENCH on a small shape, and on bad options.

function(expect pattern text)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected \"${pattern}\" in:\n${text}")
  endif()
endfunction()

function(expect_refusal pattern)
  execute_process(COMMAND ${BENCH} ${ARGN} RESULT_VARIABLE status ERROR_VARIABLE error)
  expect("^1$" "${status}")
  expect("${pattern}" "${error}")
endfunction()

execute_process(COMMAND ${BENCH} --routine gemm --type s --ops NT --shape 33x17x65 --peers none
  --rounds 1 --csv benchmark.csv OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("sgemm NT +\\| 33x17x65 +\\| +GFLOP/s \\| +[0-9.]+ \\| +[0-9.]+ \\| +[0-9.]+ \\|" "${table}")
file(READ benchmark.csv records)
expect("^device,routine,[^\n]*\n\"[^\n]+\",gemm,s,NT,33,17,65,1,default,ours,[0-9][^\n]*\n$" "${records}")

execute_process(COMMAND ${BENCH} --routine axpy,dot,nrm2,asum,iamax --shape 1001 --peers none
  --rounds 1 OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("saxpy.*sdot.*snrm2.*sasum.*siamax +\\| 1001 +\\| +GB/s" "${table}")

execute_process(COMMAND ${BENCH} --routine gemv,symv,ger,syr2,spr2,trmv,trsv --ops T --shape 70x41
  --peers none --rounds 1 OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("sgemv T +\\| 70x41 .*ssymv +\\| 70 .*strsv T" "${table}")

execute_process(COMMAND ${BENCH} --routine gemm,symm,syrk,syr2k,trmm,trsm,omatcopy,convgemm
  --shape 9x7x5 --batch 3 --peers none --rounds 1 OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("sgemm NN +\\| 9x7x5 by 3 .*strsm N +\\| 9x7 .*sconvgemm" "${table}")

execute_process(COMMAND ${BENCH} --routine transform,transform_reduce,softmax,rmsnorm --shape 70x41
  --rounds 1 OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("stransform +\\| 70 .*stransform_reduce.*ssoftmax +\\| 70x41 .*srmsnorm" "${table}")

execute_process(COMMAND ${BENCH} --routine potrf,getrf,geqrf --shape 21x13 --rounds 1
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("spotrf +\\| 21 .*sgetrf +\\| 21x13 .*sgeqrf" "${table}")

execute_process(COMMAND ${BENCH} --routine gemm_int8,gemm_fp8,gemm_q4_k,grouped_gemm --batch 3
  --shape 40x9x256 --peers dense --rounds 1 OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("sgemm_int8.*sgemm_fp8.*sgemm_q4_k.*sgrouped_gemm +\\| 40x9x256 by 3" "${table}")

# A seed names its problems, and a filter only leaves some of them out.
execute_process(COMMAND ${BENCH} --draw 3 --seed 7 --group gemv,batches --peers none --rounds 1
  --csv drawn.csv OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
expect("sgemv.*sgemv.*gemm [NT]+ +\\| [0-9x]+ by .*Problems: 3. Failed: 0. Programs compiled: [1-9]" "${table}")
file(READ drawn.csv records)
expect("failure,group\n[^\n]*,gemv\n[^\n]*,gemv\n[^\n]*,batches\n$" "${records}")
string(REGEX MATCH "sgemv [NT] +\\| [0-9x]+ " first_row "${table}")
execute_process(COMMAND ${BENCH} --draw 1 --seed 7 --group gemv --peers none --rounds 1
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "|" "\\|" first_row "${first_row}")
expect("${first_row}.*Problems: 1\\." "${table}")

expect_refusal("--seed: '-1' is not a number" --draw 1 --seed -1)
expect_refusal("--seed and --group go with --draw" --seed 1)
expect_refusal("--draw takes no --shape" --draw 1 --shape 4)
expect_refusal("--type: 'q' is not one of" --type s,q)
expect_refusal("--shape: '4x4x4x4' is not N" --shape 4x4x4x4)
expect_refusal("--shape: '0' is not a number" --shape 4x0x4)
expect_refusal("--csv: cannot write" --shape 4 --peers none --csv no/such/folder.csv)
