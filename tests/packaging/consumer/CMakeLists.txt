# A user's project, which gets the library by METHOD.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(METHOD STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(clblast GIT_REPOSITORY file://${LIBRARY_SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(clblast)
elseif(METHOD STREQUAL "add_subdirectory")
  add_subdirectory(${LIBRARY_SOURCE} clblast)
else()
  find_package(clblast 0.1 REQUIRED)
endif()

foreach(target clblast-tests clblast-bench clblast-info clblast-tune multiply)
  if(TARGET ${target})
    message(FATAL_ERROR "The library added ${target} to a consumer's build")
  endif()
endforeach()

add_executable(consumer main.cpp drop_in.cpp)
target_link_libraries(consumer PRIVATE clblast::clblast)

add_executable(compiled_consumer EXCLUDE_FROM_ALL main.cpp drop_in.cpp)
target_link_libraries(compiled_consumer PRIVATE clblast::compiled)
