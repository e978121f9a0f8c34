#include "options.hpp"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "draws.hpp"

namespace bench {

const char* const kUsage =
    R"(Times this library and its peers on the default device, or CLBLAST_DEVICE.

Usage: clblast-bench [options]        Lists are separated by commas.

  --routine LIST   axpy, dot, nrm2, asum, iamax, gemv, symv, ger, syr2, spr2, trmv, trsv,
                   gemm, symm, syrk, syr2k, trmm, trsm, omatcopy, convgemm,
                   potrf, getrf, geqrf, transform, transform_reduce, softmax, rmsnorm,
                   gemm_int8, gemm_fp8, gemm_q8_0, gemm_q4_0, gemm_q4_k, grouped_gemm
  --type LIST      s, d, c, z, h (Half), b (BFloat16)
  --ops LIST       N, T, NN, NT, TN, TT: which operands are transposed
  --mode LIST      default; tf32, split, int8 (Math); unpatched, portable (VendorKernels)
  --shape LIST     MxNxK, MxN, or N for all sizes, instead of the standard rows'
  --batch N        items of gemm and convgemm, or groups of grouped_gemm, with --shape
  --draw N         N random problems instead, shared equally among the groups, and a summary
  --seed S         which problems --draw takes (default: 1)
  --group LIST     the groups of --draw: half, float, double, layers, heads, gemv, updates,
                   batches, columns (default: those, but columns only on a CPU);
                   potrf, getrf, geqrf, potrf_batches, getrf_batches;
                   q8_0, q4_0, q4_k (one token), q4_0_16, q4_0_2048 (that many)
  --peers LIST     CLBlast, cuBLAS, OpenBLAS, driver, dense, or none (default: all that were found)
  --rounds N       timed turns for each library; the median counts (default: 9)
  --csv FILE       also write the results there
  --help
)";

namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> words;
  std::istringstream stream(text + separator);
  for (std::string word; std::getline(stream, word, separator);) words.push_back(word);
  return words;
}

std::vector<std::string> choices(const std::string& option, const std::string& text,
                                 const std::string& allowed) {
  std::vector<std::string> words = split(text, ',');
  const auto is_unknown = [&](const std::string& word) {
    return !selects(split(allowed, ' '), word);
  };
  if (const auto unknown = std::find_if(words.begin(), words.end(), is_unknown);
      unknown != words.end()) {
    throw std::invalid_argument(option + ": '" + *unknown + "' is not one of: " + allowed);
  }
  return words;
}

const char* name_of(const char* name) { return name; }
auto name_of(const auto& row) { return row.name; }

/// The names of a table's rows, between spaces.
std::string names_in(const auto& table) {
  std::string names;
  for (const auto& row : table) (names += names.empty() ? "" : " ") += name_of(row);
  return names;
}

template <class Number>
Number number(const std::string& option, const std::string& text, Number least) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < least) {
    throw std::invalid_argument(option + ": '" + text + "' is not a number from " +
                                std::to_string(least) + " to " +
                                std::to_string(std::numeric_limits<Number>::max()));
  }
  return value;
}

int positive(const std::string& option, const std::string& text) { return number(option, text, 1); }

Shape parse_shape(const std::string& text) {
  std::vector<std::string> sizes = split(text, 'x');
  if (sizes.size() == 1) sizes.assign(3, text);
  if (sizes.size() == 2) sizes.push_back(sizes.back());
  if (sizes.size() != 3)
    throw std::invalid_argument("--shape: '" + text + "' is not N, MxN or MxNxK");
  return {positive("--shape", sizes[0]), positive("--shape", sizes[1]),
          positive("--shape", sizes[2])};
}

}  // namespace

bool selects(const std::vector<std::string>& list, const std::string& value) {
  return list.empty() || std::find(list.begin(), list.end(), value) != list.end();
}

Options parse_options(int argc, char** argv) {
  const std::array<option, 14> known{{{"routine", required_argument, nullptr, 'r'},
                                      {"type", required_argument, nullptr, 't'},
                                      {"ops", required_argument, nullptr, 'o'},
                                      {"mode", required_argument, nullptr, 'm'},
                                      {"shape", required_argument, nullptr, 's'},
                                      {"batch", required_argument, nullptr, 'b'},
                                      {"draw", required_argument, nullptr, 'd'},
                                      {"seed", required_argument, nullptr, 'e'},
                                      {"group", required_argument, nullptr, 'g'},
                                      {"peers", required_argument, nullptr, 'p'},
                                      {"rounds", required_argument, nullptr, 'n'},
                                      {"csv", required_argument, nullptr, 'c'},
                                      {"help", no_argument, nullptr, 'h'},
                                      {}}};
  Options options;
  bool has_seed = false;
  for (int code = 0; (code = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
    switch (code) {
      case 'r':
        options.routines = choices("--routine", optarg, names_in(kRoutines));
        break;
      case 't':
        options.types = choices("--type", optarg, "s d c z h b");
        break;
      case 'o':
        options.ops = choices("--ops", optarg, "N T NN NT TN TT");
        break;
      case 'm':
        options.modes = choices("--mode", optarg, names_in(kModeNames));
        break;
      case 'p':
        options.peers = choices("--peers", optarg, "CLBlast cuBLAS OpenBLAS driver dense none");
        break;
      case 's':
        for (const std::string& shape : split(optarg, ','))
          options.shapes.push_back(parse_shape(shape));
        break;
      case 'b':
        options.batch = positive("--batch", optarg);
        break;
      case 'd':
        options.draws = positive("--draw", optarg);
        break;
      case 'e':
        options.seed = number<std::uint64_t>("--seed", optarg, 0);
        has_seed = true;
        break;
      case 'g':
        options.groups = choices("--group", optarg, names_in(kGroups));
        break;
      case 'n':
        options.rounds = positive("--rounds", optarg);
        break;
      case 'c':
        options.csv_path = optarg;
        break;
      case 'h':
        options.help = true;
        break;
      default:
        throw std::invalid_argument("see --help");
    }
  }
  if (optind < argc)
    throw std::invalid_argument(std::string("unexpected argument '") + argv[optind] + "'");
  if (options.draws == 0 && (has_seed || !options.groups.empty()))
    throw std::invalid_argument("--seed and --group go with --draw");
  if (options.draws > 0 && (!options.shapes.empty() || options.batch > 1))
    throw std::invalid_argument("--draw takes no --shape or --batch");
  return options;
}

}  // namespace bench
