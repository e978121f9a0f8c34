#include "report.hpp"

#include <cstddef>
#include <iomanip>
#include <sstream>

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

}  // namespace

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
         "ours_over_this,failure\n";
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
      out << ',' << std::endl;
    } else {
      out << ",,,,," << csv_text(timing.failure) << std::endl;
    }
  }
}

}  // namespace bench
