# A project that was written for CLBlast. scripts/test-stand-in builds it with only a prefix named.
cmake_minimum_required(VERSION 3.21)
project(for_clblast C CXX)

set(CMAKE_CXX_STANDARD 11)
set(CMAKE_C_STANDARD 99)
add_compile_options(-Wall -Wextra -pedantic -Werror)

find_package(OpenCL REQUIRED)
find_package(CLBlast REQUIRED)

add_executable(old_cxx old_cxx.cpp)
target_link_libraries(old_cxx clblast OpenCL::OpenCL)

add_executable(cblas cblas.c)
target_link_libraries(cblas clblast)
