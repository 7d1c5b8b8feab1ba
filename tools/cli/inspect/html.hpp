// The parts of a page that needs no script and no other file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::cli {

// A user's name as printable() gives it, with nothing left that is markup.
std::string html_name(std::string_view name);

// All other text that these take is markup already.
std::string html_page(std::string_view title, std::string_view body);

// A name, some figures, and last a figure with a bar.
struct BarRow {
  std::string name;
  std::vector<std::string> figures;
  double bar = 0;  // from 0 to 1
};

// Empty without rows. `left_out` is how many more there are.
std::string html_table(std::string_view caption, const std::vector<std::string_view>& headings,
                       const std::vector<BarRow>& rows, std::uint64_t left_out);

}  // namespace kiln::cli
