add_library(tuner STATIC tune/tuner.cpp)
target_include_directories(tuner PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tuner PUBLIC clblast::compiled)

find_package(Threads REQUIRED)
add_executable(clblast-tune tune/main.cpp)
target_link_libraries(clblast-tune PRIVATE tuner Threads::Threads)

add_executable(clblast-info info/main.cpp)
target_link_libraries(clblast-info PRIVATE clblast::compiled)
# It waits for the driver's compiler, and optimising it would take longer than a run.
target_compile_options(clblast-info PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)

if(CLBLAST_INSTALL)
  install(TARGETS clblast-info clblast-tune)
endif()
