#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iomanip>
#include <set>
#include <sstream>
#include <utility>

#include "draws.hpp"

namespace bench {
namespace {

constexpr int kNameWidth = 18;
constexpr int kShapeWidth = 17;
constexpr int kNumberWidth = 15;

bool was_timed(const Timing& timing) { return timing.status == Timing::Status::kTimed; }

double speed(const Case& work, const Timing& timing) {
  return work.amount() / timing.seconds * 1e-9;
}

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

void print_cells(std::ostream& out, const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const int width = i == 0 ? kNameWidth : i == 1 ? kShapeWidth : kNumberWidth;
    out << "| " << (i < 2 ? std::left : std::right) << std::setw(width) << cells[i] << ' ';
  }
  out << '|' << std::endl;
}

std::string speed_cell(const Case& work, const Timing& timing) {
  if (was_timed(timing)) return fixed(speed(work, timing), 1);
  return timing.status == Timing::Status::kFailed ? "FAILED" : "-";
}

/// Quoted, and with no first character that would make a spreadsheet take it for a formula.
std::string csv_text(const std::string& text) {
  const bool looks_like_formula = text.find_first_of("=+-@\t\r") == 0;
  std::ostringstream field;
  field << std::quoted(looks_like_formula ? "'" + text : text, '"', '"');
  return field.str();
}

/// Our speed over a peer's, and the row's name.
using Ratio = std::pair<double, std::string>;

/// With no `group`, it takes all rows.
std::vector<Ratio> sorted_ratios(const std::vector<MeasuredCase>& rows, std::size_t peer,
                                 std::string_view group = {}) {
  std::vector<Ratio> ratios;
  for (const auto& [work, timings] : rows) {
    if ((group.empty() || work.group == group) && was_timed(timings[0]) &&
        was_timed(timings[peer])) {
      ratios.emplace_back(timings[peer].seconds / timings[0].seconds,
                          work.name() + " " + work.ops + " " + work.shape());
    }
  }
  std::sort(ratios.begin(), ratios.end());
  return ratios;
}

void print_group(std::ostream& out, std::string_view name, const std::vector<Ratio>& sorted) {
  constexpr std::size_t kWorstRows = 3;
  if (sorted.empty()) return;
  double logarithms = 0;
  for (const Ratio& ratio : sorted) logarithms += std::log(ratio.first);
  const auto poor = std::count_if(sorted.begin(), sorted.end(),
                                  [](const Ratio& ratio) { return ratio.first < 0.8; });
  out << "| " << name << " | " << sorted.size() << " | "
      << fixed(std::exp(logarithms / static_cast<double>(sorted.size())), 2) << " | " << poor
      << " | ";
  for (std::size_t i = 0; i < std::min(kWorstRows, sorted.size()); ++i)
    out << (i > 0 ? "; " : "") << sorted[i].second << ": " << fixed(sorted[i].first, 2);
  out << " |\n";
}

}  // namespace

void print_summary(std::ostream& out, const Libraries& libraries,
                   const std::vector<MeasuredCase>& rows) {
  for (std::size_t peer = 1; peer < libraries.size(); ++peer) {
    const std::vector<Ratio> all = sorted_ratios(rows, peer);
    if (all.empty()) continue;
    out << "\n| Over " << libraries[peer]->name()
        << " | Rows | Geometric mean | Under 0.8 | Worst rows |\n|---|--:|--:|--:|---|\n";
    for (const Group& group : kGroups)
      print_group(out, group.name, sorted_ratios(rows, peer, group.name));
    print_group(out, "all", all);
  }
  std::set<std::string> programs;
  std::size_t failures = 0;
  for (const MeasuredCase& row : rows) {
    programs.insert(row.timings[0].programs.begin(), row.timings[0].programs.end());
    if (row.timings[0].status == Timing::Status::kFailed) ++failures;
  }
  out << "\nProblems: " << rows.size() << ". Failed: " << failures
      << ". Programs compiled: " << programs.size() << ".\n";
}

void print_table_head(std::ostream& out, const Libraries& libraries) {
  std::vector<std::string> titles{"Routine", "Size", "unit", "first call, s", "call, us", "ours"};
  for (std::size_t i = 1; i < libraries.size(); ++i) {
    titles.push_back(libraries[i]->name());
    titles.push_back("ours / " + libraries[i]->name());
  }
  print_cells(out, titles);
  std::vector<std::string> rules(titles.size(), std::string(kNumberWidth - 1, '-') + ':');
  rules[0] = std::string(kNameWidth, '-');
  rules[1] = std::string(kShapeWidth, '-');
  print_cells(out, rules);
}

void print_table_row(std::ostream& out, const Case& work, const std::vector<Timing>& timings) {
  const Timing& ours = timings.front();
  std::string name = work.name() + " " + work.ops;
  if (work.mode != Mode::kDefault) name.append(" ").append(work.mode_name());
  std::vector<std::string> cells{name,
                                 work.shape(),
                                 work.unit(),
                                 was_timed(ours) ? fixed(ours.first_call_seconds, 2) : "-",
                                 was_timed(ours) ? fixed(ours.seconds * 1e6, 1) : "-",
                                 speed_cell(work, ours)};
  for (std::size_t i = 1; i < timings.size(); ++i) {
    cells.push_back(speed_cell(work, timings[i]));
    cells.push_back(was_timed(ours) && was_timed(timings[i])
                        ? fixed(timings[i].seconds / ours.seconds, 2)
                        : "-");
  }
  print_cells(out, cells);
}

void print_csv_head(std::ostream& out) {
  out << "device,routine,type,ops,m,n,k,batch,mode,library,seconds,speed,unit,first_call_seconds,"
         "ours_over_this,failure,group\n";
}

void print_csv_rows(std::ostream& out, const std::string& device, const Libraries& libraries,
                    const Case& work, const std::vector<Timing>& timings) {
  for (std::size_t i = 0; i < timings.size(); ++i) {
    const Timing& timing = timings[i];
    if (timing.status == Timing::Status::kUnsupported) continue;
    out << csv_text(device) << ',' << facts_of(work.routine).name << ','
        << static_cast<char>(work.type) << ',' << work.ops << ',' << work.m << ',' << work.n << ','
        << work.k << ',' << work.batch << ',' << work.mode_name() << ',' << libraries[i]->name()
        << ',';
    if (was_timed(timing)) {
      out << timing.seconds << ',' << speed(work, timing) << ',' << work.unit() << ','
          << timing.first_call_seconds << ',';
      if (was_timed(timings.front())) out << timing.seconds / timings.front().seconds;
      out << ',';
    } else {
      out << ",,,,," << csv_text(timing.failure);
    }
    out << ',' << work.group << std::endl;
  }
}

}  // namespace bench
