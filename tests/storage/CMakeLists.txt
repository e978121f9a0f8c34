add_test_program(storage-tests copy_test.cpp errors_test.cpp grouped_test.cpp product_test.cpp
                 rounding_test.cpp)

# scripts/test-language-model compares what this converts with PyPI's gguf and ml_dtypes.
add_executable(convert_bytes convert_bytes.cpp)
target_link_libraries(convert_bytes PRIVATE clblast::compiled)
target_compile_options(convert_bytes PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
