#include "parse_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {
namespace {

std::optional<double> bytes_in_unit(std::string_view typed) {
  if (typed.starts_with(' ')) typed.remove_prefix(1);
  std::string unit = ascii_lower(typed);
  if (unit.ends_with('b')) unit.pop_back();
  if (unit.empty()) return 1;
  const std::size_t prefix = std::string_view("kmgt").find(unit.front());
  const bool is_binary = unit.substr(1) == "i";
  if (prefix == std::string_view::npos || (unit.size() > 1 && !is_binary)) return std::nullopt;
  return std::pow(is_binary ? 1024.0 : 1000.0, static_cast<double>(prefix + 1));
}

}  // namespace

std::uint64_t parse_size(std::string_view text, std::string_view source) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  double count = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + digits, count);
  const std::optional<double> unit = bytes_in_unit(text.substr(digits));
  const bool is_number = error == std::errc() && stop == text.data() + digits;
  // "1.5" has lost its unit: nobody means a byte and a half.
  if (is_number && unit && count * *unit < 0x1p63 && (*unit > 1 || count == std::floor(count))) {
    return static_cast<std::uint64_t>(std::llround(count * *unit));
  }
  throw Failure(fmt::format("{} takes a size such as 500M, 10G or 1.5GiB, not {}", source, in_quotes(text)),
                ExitStatus::WrongUsage);
}

}  // namespace kiln::cli
