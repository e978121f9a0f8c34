#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include <clblast/detail/base/text.hpp>

namespace clblast::inline v1 {

/// One known answer. The texts are for people, and may change between releases.
struct SelfTestCheck {
  std::string name;
  std::string type;
  std::string kernels;
  std::string failure;  ///< The first wrong element, or the error. Empty if the check passed.
};

struct SelfTestReport {
  std::string device;  ///< With its driver, and any vendor kernel or profile that was not used.
  std::vector<SelfTestCheck> checks;

  [[nodiscard]] bool passed() const { return failure_count() == 0; }

  /// The device, a line for each check, and the verdict.
  [[nodiscard]] std::string text() const {
    std::string lines = detail::concat({"Self-test on ", device, "\n"});
    for (const SelfTestCheck& check : checks) {
      const bool is_right = check.failure.empty();
      lines += detail::concat({is_right ? "  ok      " : "  FAILED  ", check.type, " ", check.name,
                               " [", check.kernels, is_right ? "]" : "]: ", check.failure, "\n"});
    }
    return detail::concat(
        {lines, checks.size() - failure_count(), " of ", checks.size(), " checks passed\n"});
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const SelfTestReport& report) {
    return out << report.text();
  }

 private:
  [[nodiscard]] std::size_t failure_count() const {
    std::size_t count = 0;
    for (const SelfTestCheck& check : checks) count += check.failure.empty() ? 0U : 1U;
    return count;
  }
};

}  // namespace clblast::inline v1
