// Restores the macros that push_macros.hpp hid.

#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("check")
#pragma pop_macro("require")
#pragma pop_macro("slots")
#pragma pop_macro("None")
#pragma pop_macro("TileShape")
