// Other headers define macros with names that this library and its dependencies use: `min` and
// `max` come from Windows, `check` and `require` from Apple, `slots` from Qt, and `None` and
// `TileShape` from X11. Each header that programs include hides them with this file, and restores
// them with pop_macros.hpp. Neither has an include guard, since the pairs nest.

#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("check")
#pragma push_macro("require")
#pragma push_macro("slots")
#pragma push_macro("None")
#pragma push_macro("TileShape")

#undef min
#undef max
#undef check
#undef require
#undef slots
#undef None
#undef TileShape
