# Defines clblast::compiled: the headers of clblast::clblast, with their engine built once from
# `source`. It is built with the flags of the project that uses it, and only if something links it.
function(clblast_add_compiled_target source)
  if(TARGET clblast_compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  add_library(clblast_compiled STATIC EXCLUDE_FROM_ALL ${source})
  add_library(clblast::compiled ALIAS clblast_compiled)
  target_link_libraries(clblast_compiled PUBLIC clblast::clblast)
  target_compile_definitions(clblast_compiled PUBLIC CLBLAST_DETAIL_COMPILED)
  set_target_properties(clblast_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()
