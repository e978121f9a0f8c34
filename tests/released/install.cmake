# Installs the rules of one folder of the build, FOLDER, into an emptied STAGE/prefix. The rules of
# its subfolders are left out, since their targets need not have been built.

file(REMOVE_RECURSE ${STAGE}/prefix)
set(ENV{DESTDIR} ${STAGE})
set(CMAKE_INSTALL_PREFIX /prefix)
set(CMAKE_INSTALL_LOCAL_ONLY ON)
include(${FOLDER}/cmake_install.cmake)
