#include "worksheet/figures.hpp"

#include <algorithm>
#include <cctype>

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
  const bool is_plain = quoted.size() == name.size() + 2 && name.find_first_of("|<>`*[]&~") == std::string_view::npos;
  return is_plain && !name.empty() ? std::string(name) : quoted;
}

std::string as_markdown(std::string_view text) {
  const auto is_alphanumeric = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_markup = text[at] == '_' ? !is_alphanumeric(at - 1) || !is_alphanumeric(at + 1)
                                           : std::string_view("|<>`*[]&~").find(text[at]) != std::string_view::npos;
    if (is_markup && !text.substr(at).starts_with("<0.1")) escaped += '\\';
    escaped += text[at];
  }
  return escaped;
}

}  // namespace kiln::detail
