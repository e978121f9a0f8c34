# Written by clblast-tune, with driver 3.1+debian. Where there is no line, the default stands.
version = 1
device = pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.00GHz

gemm_tiled float large: tile_m=64 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed float large: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=960
matvec float plain: group_size=64 item_cols=2 groups_per_unit=3
matvec float transposed: group_size=128 item_cols=4 groups_per_unit=7
gemm_tiled float medium: tile_m=64 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed float medium: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=768
gemm_tiled float small: tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed float small: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=192
gemm_tiled float tall: tile_m=64 tile_n=16 tile_k=8 item_m=4 item_n=4
gemm_packed float tall: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=576
gemm_tiled float wide: tile_m=16 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed float wide: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=384
gemm_tiled float deep: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed float deep: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=128
matvec float symmetric: group_size=32 item_cols=2 groups_per_unit=6
gemm_tiled double large: tile_m=64 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed double large: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=960
gemm_tensor double large: tile_m=128 tile_n=64 wgmma=0
matvec double plain: group_size=64 item_cols=2 groups_per_unit=3
matvec double transposed: group_size=128 item_cols=4 groups_per_unit=7
gemm_tiled double medium: tile_m=64 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed double medium: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=768
gemm_tensor double medium: tile_m=64 tile_n=64 wgmma=0
gemm_tiled double small: tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed double small: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=192
gemm_tensor double small: tile_m=64 tile_n=32 wgmma=0
gemm_tiled double tall: tile_m=64 tile_n=16 tile_k=8 item_m=4 item_n=4
gemm_tensor double tall: tile_m=64 tile_n=16 wgmma=0
gemm_tiled double wide: tile_m=16 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed double wide: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=384
gemm_tensor double wide: tile_m=16 tile_n=64 wgmma=0
gemm_tiled double deep: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed double deep: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=128
gemm_tensor double deep: tile_m=64 tile_n=32 wgmma=0
matvec double symmetric: group_size=32 item_cols=2 groups_per_unit=6
gemm_tiled complex_float large: tile_m=64 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed complex_float large: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=960
matvec complex_float plain: group_size=64 item_cols=2 groups_per_unit=3
matvec complex_float transposed: group_size=128 item_cols=4 groups_per_unit=7
gemm_tiled complex_float medium: tile_m=64 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed complex_float medium: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=768
gemm_tiled complex_float small: tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed complex_float small: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=192
gemm_tiled complex_float tall: tile_m=64 tile_n=16 tile_k=8 item_m=4 item_n=4
gemm_packed complex_float tall: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=576
gemm_tiled complex_float wide: tile_m=16 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed complex_float wide: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=384
gemm_tiled complex_float deep: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed complex_float deep: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=128
matvec complex_float symmetric: group_size=32 item_cols=2 groups_per_unit=6
gemm_tiled complex_double large: tile_m=64 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed complex_double large: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=960
gemm_tensor complex_double large: tile_m=128 tile_n=64 wgmma=0
matvec complex_double plain: group_size=64 item_cols=2 groups_per_unit=3
matvec complex_double transposed: group_size=128 item_cols=4 groups_per_unit=7
gemm_tiled complex_double medium: tile_m=64 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed complex_double medium: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=768
gemm_tensor complex_double medium: tile_m=64 tile_n=64 wgmma=0
gemm_tiled complex_double small: tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed complex_double small: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=192
gemm_tensor complex_double small: tile_m=64 tile_n=32 wgmma=0
gemm_tiled complex_double tall: tile_m=64 tile_n=16 tile_k=8 item_m=4 item_n=4
gemm_packed complex_double tall: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=576
gemm_tensor complex_double tall: tile_m=64 tile_n=16 wgmma=0
gemm_tiled complex_double wide: tile_m=16 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed complex_double wide: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=384
gemm_tensor complex_double wide: tile_m=16 tile_n=64 wgmma=0
gemm_tiled complex_double deep: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed complex_double deep: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=128
gemm_tensor complex_double deep: tile_m=64 tile_n=32 wgmma=0
matvec complex_double symmetric: group_size=32 item_cols=2 groups_per_unit=6
gemm_tiled half large: tile_m=64 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed half large: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=960
gemm_tensor half large: tile_m=128 tile_n=128 wgmma=1
matvec half plain: group_size=64 item_cols=2 groups_per_unit=3
matvec half transposed: group_size=128 item_cols=4 groups_per_unit=7
gemm_tiled half medium: tile_m=64 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed half medium: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=768
gemm_tensor half medium: tile_m=64 tile_n=128 wgmma=1
gemm_tiled half small: tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed half small: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=192
gemm_tensor half small: tile_m=128 tile_n=64 wgmma=0
gemm_tiled half tall: tile_m=64 tile_n=16 tile_k=8 item_m=4 item_n=4
gemm_packed half tall: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=576
gemm_tensor half tall: tile_m=32 tile_n=16 wgmma=0
gemm_tiled half wide: tile_m=16 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed half wide: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=384
gemm_tensor half wide: tile_m=16 tile_n=32 wgmma=0
gemm_tiled half deep: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed half deep: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=128
gemm_tensor half deep: tile_m=64 tile_n=64 wgmma=1
matvec half symmetric: group_size=32 item_cols=2 groups_per_unit=6
gemm_tiled bfloat16 large: tile_m=64 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed bfloat16 large: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=960
gemm_tensor bfloat16 large: tile_m=128 tile_n=128 wgmma=1
matvec bfloat16 plain: group_size=64 item_cols=2 groups_per_unit=3
matvec bfloat16 transposed: group_size=128 item_cols=4 groups_per_unit=7
gemm_tiled bfloat16 medium: tile_m=64 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed bfloat16 medium: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=768
gemm_tensor bfloat16 medium: tile_m=64 tile_n=128 wgmma=1
gemm_tiled bfloat16 small: tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4
gemm_packed bfloat16 small: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=192
gemm_tensor bfloat16 small: tile_m=128 tile_n=64 wgmma=0
gemm_tiled bfloat16 tall: tile_m=64 tile_n=16 tile_k=8 item_m=4 item_n=4
gemm_packed bfloat16 tall: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=576
gemm_tensor bfloat16 tall: tile_m=32 tile_n=16 wgmma=0
gemm_tiled bfloat16 wide: tile_m=16 tile_n=64 tile_k=8 item_m=4 item_n=4
gemm_packed bfloat16 wide: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=384
gemm_tensor bfloat16 wide: tile_m=16 tile_n=32 wgmma=0
gemm_tiled bfloat16 deep: tile_m=32 tile_n=32 tile_k=4 item_m=4 item_n=4
gemm_packed bfloat16 deep: vector_bytes=32 panel_cols=4 pack_rows=96 step_depth=80 largest_block=128
gemm_tensor bfloat16 deep: tile_m=64 tile_n=64 wgmma=1
matvec bfloat16 symmetric: group_size=32 item_cols=2 groups_per_unit=6
