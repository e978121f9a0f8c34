#pragma once

// What any fragment of the manual may use without declaring it. Fragments are not linked.

#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

using namespace clblast;

extern Queue q;
extern MatrixView<float> A, B, C, D;
extern VectorView<float> x, y;
extern std::int64_t m, n, k;
