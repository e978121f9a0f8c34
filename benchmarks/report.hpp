#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "case.hpp"
#include "measure.hpp"

// Timings are in the order of the libraries, and ours is the first.

namespace bench {

/// A Markdown table, a row per case.
void print_table_head(std::ostream& out, const Libraries& libraries);
void print_table_row(std::ostream& out, const Case& work, const std::vector<Timing>& timings);

struct MeasuredCase {
  Case work;
  std::vector<Timing> timings;
};

/// For drawn rows: against each peer, each group's geometric mean and worst rows, and those of all.
void print_summary(std::ostream& out, const Libraries& libraries,
                   const std::vector<MeasuredCase>& rows);

/// A record per case and library.
void print_csv_head(std::ostream& out);
void print_csv_rows(std::ostream& out, const std::string& device, const Libraries& libraries,
                    const Case& work, const std::vector<Timing>& timings);

}  // namespace bench
