#include "console/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <new>

#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kMostSlips = 3;

bool same_letter(unsigned char a, unsigned char b) {
  return std::tolower(a) == std::tolower(b);
}

// A slip adds, drops or changes a letter, or swaps two. Each level of recursion spends one.
bool within_slips(std::string_view a, std::string_view b, std::size_t slips) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b, same_letter).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size() <= slips;
  if (slips == 0) return false;

  const auto rest_is_near = [&](std::size_t skip_a, std::size_t skip_b) {
    return within_slips(a.substr(skip_a), b.substr(skip_b), slips - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return rest_is_near(1, 1) || rest_is_near(1, 0) || rest_is_near(0, 1) || (swapped && rest_is_near(2, 2));
}

}  // namespace

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(std::uint64_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y')) return fmt::format("{} {}ies", with_commas(count), noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}s", with_commas(count), noun);
}

std::string size_text(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  double size = static_cast<double>(bytes) / 1000;
  std::string_view prefixes = "kMGTPE";
  for (; size >= 999.95; size /= 1000) prefixes.remove_prefix(1);
  return fmt::format("{:.1f} {}B", size, prefixes.front());
}

std::string time_text(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

std::string in_quotes(std::string_view text) {
  std::string quoted;
  baker::JsonWriter(quoted).string(text);
  return quoted;
}

std::string printable(std::string_view name) {
  const std::string quoted = in_quotes(name);
  const bool is_plain = !name.empty() && quoted.compare(1, quoted.size() - 2, name) == 0;
  return is_plain ? std::string(name) : quoted;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates) {
  for (std::size_t slips = 0; slips <= std::min(kMostSlips, (typed.size() + 1) / 3); ++slips) {
    for (const std::string_view candidate : candidates) {
      if (within_slips(typed, candidate, slips)) return fmt::format("; did you mean {}?", in_quotes(candidate));
    }
  }
  return {};
}

std::string cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

}  // namespace kiln::cli
