#include "kiln/baker/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kLongestCompared = 255;
constexpr std::size_t kMostEdits = 3;

// Folding changes a text's size by less than this factor.
bool sizes_could_match(std::string_view a, std::string_view b) {
  constexpr std::size_t kFactor = 4;
  return a.size() <= (b.size() + kMostEdits) * kFactor && b.size() <= (a.size() + kMostEdits) * kFactor;
}

// Counts insertions, deletions, replacements and swaps of neighbours, or gives `limit + 1` if it takes more. Each
// level of recursion spends one edit, so the limit bounds both its depth and its time.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  if (a.size() > b.size() + limit || b.size() > a.size() + limit) return limit + 1;
  const auto same = static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size();
  if (limit == 0) return 1;

  std::size_t rest = std::min({edit_distance(a.substr(1), b.substr(1), limit - 1),
                               edit_distance(a.substr(1), b, limit - 1), edit_distance(a, b.substr(1), limit - 1)});
  if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0]) {
    rest = std::min(rest, edit_distance(a.substr(2), b.substr(2), limit - 1));
  }
  return rest + 1;
}

void append_escaped(std::string& quoted, std::string_view bytes, const Character& character) {
  if (!character.valid) {
    quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    return;
  }
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  if (const std::size_t which = kSpecial.find(bytes[0]); which != std::string_view::npos) {
    quoted += {'\\', kLetters[which]};
  } else if (is_control(character.code)) {
    quoted += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character.code));
  } else {
    quoted += bytes;
  }
}

}  // namespace

std::optional<std::size_t> find_respelled(std::string_view typed, std::span<const std::string_view> candidates) {
  const std::string folded = fold(typed);
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (!sizes_could_match(typed, candidates[index]) || fold(candidates[index]) != folded) continue;
    if (found && candidates[*found] != candidates[index]) return std::nullopt;
    if (!found) found = index;
  }
  return found;
}

std::optional<std::size_t> find_nearest(std::string_view typed, std::span<const std::string_view> candidates) {
  if (typed.empty() || typed.size() > kLongestCompared) return std::nullopt;
  const std::string folded = fold(typed);
  std::size_t limit = std::min(kMostEdits, (folded.size() + 1) / 3);
  std::optional<std::size_t> nearest;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (!sizes_could_match(typed, candidates[index])) continue;
    const std::size_t distance = edit_distance(folded, fold(candidates[index]), limit);
    if (distance > limit) continue;
    if (!nearest || distance < limit || candidates[index] < candidates[*nearest]) nearest = index;
    limit = distance;
  }
  return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates) {
  const std::optional<std::size_t> nearest = find_nearest(typed, candidates);
  return nearest ? fmt::format("; did you mean {}?", in_quotes(candidates[*nearest])) : std::string();
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  std::string quoted = "\"";
  while (!text.empty() && quoted.size() <= kLongest) {
    const Character character = first_character(text);
    append_escaped(quoted, text.substr(0, character.size), character);
    text.remove_prefix(character.size);
  }
  return quoted + (text.empty() ? "\"" : "...\"");
}

}  // namespace kiln::baker
