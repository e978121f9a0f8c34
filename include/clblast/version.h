#pragma once

// This library's own version, for C and C++. CMakeLists.txt reads it from here. The macros without
// `HPP` give the release of CLBlast whose interfaces <clblast.h> and <clblast_c.h> follow.

#define CLBLAST_HPP_VERSION_MAJOR 0
#define CLBLAST_HPP_VERSION_MINOR 2
#define CLBLAST_HPP_VERSION_PATCH 0
