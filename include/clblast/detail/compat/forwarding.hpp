#pragma once

#include <cstddef>
#include <tuple>

// A C symbol needs a function of its own for each precision. These let one be defined from the
// signature of another function and its number of parameters, which the compiler checks.

namespace clblast::inline v1::detail::compat {

template <class Function>
struct Signature;

template <class R, class... Parameters>
struct Signature<R(Parameters...)> {
  using Result = R;
  template <std::size_t Position>
  using Parameter = std::tuple_element_t<Position, std::tuple<Parameters...>>;
};

}  // namespace clblast::inline v1::detail::compat

// CLBLAST_DETAIL_LIST_n(item, f) is item(f, 0), ..., item(f, n - 1).
#define CLBLAST_DETAIL_LIST_1(item, f) item(f, 0)
#define CLBLAST_DETAIL_LIST_2(item, f) CLBLAST_DETAIL_LIST_1(item, f), item(f, 1)
#define CLBLAST_DETAIL_LIST_3(item, f) CLBLAST_DETAIL_LIST_2(item, f), item(f, 2)
#define CLBLAST_DETAIL_LIST_4(item, f) CLBLAST_DETAIL_LIST_3(item, f), item(f, 3)
#define CLBLAST_DETAIL_LIST_5(item, f) CLBLAST_DETAIL_LIST_4(item, f), item(f, 4)
#define CLBLAST_DETAIL_LIST_6(item, f) CLBLAST_DETAIL_LIST_5(item, f), item(f, 5)
#define CLBLAST_DETAIL_LIST_7(item, f) CLBLAST_DETAIL_LIST_6(item, f), item(f, 6)
#define CLBLAST_DETAIL_LIST_8(item, f) CLBLAST_DETAIL_LIST_7(item, f), item(f, 7)
#define CLBLAST_DETAIL_LIST_9(item, f) CLBLAST_DETAIL_LIST_8(item, f), item(f, 8)
#define CLBLAST_DETAIL_LIST_10(item, f) CLBLAST_DETAIL_LIST_9(item, f), item(f, 9)
#define CLBLAST_DETAIL_LIST_11(item, f) CLBLAST_DETAIL_LIST_10(item, f), item(f, 10)
#define CLBLAST_DETAIL_LIST_12(item, f) CLBLAST_DETAIL_LIST_11(item, f), item(f, 11)
#define CLBLAST_DETAIL_LIST_13(item, f) CLBLAST_DETAIL_LIST_12(item, f), item(f, 12)
#define CLBLAST_DETAIL_LIST_14(item, f) CLBLAST_DETAIL_LIST_13(item, f), item(f, 13)
#define CLBLAST_DETAIL_LIST_15(item, f) CLBLAST_DETAIL_LIST_14(item, f), item(f, 14)
#define CLBLAST_DETAIL_LIST_16(item, f) CLBLAST_DETAIL_LIST_15(item, f), item(f, 15)
#define CLBLAST_DETAIL_LIST_17(item, f) CLBLAST_DETAIL_LIST_16(item, f), item(f, 16)
#define CLBLAST_DETAIL_LIST_18(item, f) CLBLAST_DETAIL_LIST_17(item, f), item(f, 17)
#define CLBLAST_DETAIL_LIST_19(item, f) CLBLAST_DETAIL_LIST_18(item, f), item(f, 18)
#define CLBLAST_DETAIL_LIST_20(item, f) CLBLAST_DETAIL_LIST_19(item, f), item(f, 19)
#define CLBLAST_DETAIL_LIST_21(item, f) CLBLAST_DETAIL_LIST_20(item, f), item(f, 20)
#define CLBLAST_DETAIL_LIST_22(item, f) CLBLAST_DETAIL_LIST_21(item, f), item(f, 21)
#define CLBLAST_DETAIL_LIST_23(item, f) CLBLAST_DETAIL_LIST_22(item, f), item(f, 22)

// The CLBLAST_DETAIL_LIST_n for as many arguments as this is given.
#define CLBLAST_DETAIL_LIST_LIKE(...)                                                              \
  CLBLAST_DETAIL_LIST_PICK(__VA_ARGS__, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, \
                           8, 7, 6, 5, 4, 3, 2, 1, 0)
#define CLBLAST_DETAIL_LIST_PICK(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, \
                                 w, count, ...)                                                    \
  CLBLAST_DETAIL_LIST_##count
