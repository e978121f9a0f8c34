// Other headers define macros with names that this library and the standard library use: `min` and
// `max` come from Windows, `check` and `require` from Apple, and `slots` from Qt. Each header that
// programs include hides them with this file, and restores them with pop_macros.hpp. Neither has
// an include guard, since the pairs nest.

#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("check")
#pragma push_macro("require")
#pragma push_macro("slots")

#undef min
#undef max
#undef check
#undef require
#undef slots
