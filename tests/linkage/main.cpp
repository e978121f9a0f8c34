#include <iostream>
#include <string>

namespace plain {
std::string behaviour();
}
namespace throwing {
std::string behaviour();
}

int main() {
  const std::string report = plain::behaviour();
  std::cout << report << '\n';
  const bool is_complete =
      report.starts_with("9\nwait: the work failed") &&
      report.find("\nwrite: the operation is not allowed") != std::string::npos;
  return is_complete && throwing::behaviour() == report ? 0 : 1;
}
