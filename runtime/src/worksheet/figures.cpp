#include "worksheet/figures.hpp"

#include <algorithm>

#include "base/json_string.hpp"
#include "base/text.hpp"

namespace kiln::detail {

std::string grouped_digits(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return concat({grouped_digits(count), " ", count == 1 ? one : many});
}

std::string per_frame(std::uint64_t total, std::uint64_t frames) {
  frames = std::max<std::uint64_t>(frames, 1);
  const std::uint64_t tenths = (10 * total + frames / 2) / frames;
  if (tenths == 0 && total != 0) return "<0.1";
  if (tenths >= 1000 || tenths % 10 == 0) return grouped_digits((total + frames / 2) / frames);
  return concat({std::to_string(tenths / 10), ".", std::to_string(tenths % 10)});
}

std::string legible(std::string_view name) {
  std::string quoted = json_string(name);
  constexpr std::string_view kMarkup = "|<>`*[]&";
  if (!name.empty() && quoted.size() == name.size() + 2 && name.find_first_of(kMarkup) == std::string_view::npos)
    return std::string(name);
  for (std::size_t at = 0; (at = quoted.find_first_of(kMarkup, at)) != std::string::npos; at += 2)
    quoted.insert(at, "\\");
  return quoted;
}

}  // namespace kiln::detail
