// This program uses the typed API. Its arguments are the part to run and the stored files' folder.

#include "typed_api.hpp"

#include <stdexcept>
#include <string>

#include "check.hpp"

int main(int argc, char** argv) {
  return released::status_of([&] {
    const std::string part = argc == 3 ? argv[1] : "";
    if (part == "eigen") return released::use_eigen();
    if (part == "routines") return released::use_routines();
    if (part == "runtime") return released::use_runtime();
    if (part == "stored_files") return released::use_stored_files(argv[2]);
    if (part == "views") return released::use_views();
    throw std::invalid_argument("the arguments must be a part and a folder");
  });
}
