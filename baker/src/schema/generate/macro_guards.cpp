#include "schema/generate/macro_guards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace kiln::baker {
namespace {

constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kNameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

// It is in capitals as far as its first underscore, as M_PIf and L_tmpnam are.
bool looks_like_macro(std::string_view word) {
  const std::string_view start = word.substr(0, word.find('_'));
  return word.find_first_of(kCapitals) == 0 && std::ranges::none_of(start, [](char c) { return c >= 'a'; });
}

std::set<std::string_view> names_like_macros(std::string_view code) {
  std::set<std::string_view> names;
  while (!code.empty()) {
    std::size_t size = code.find_first_not_of(kNameCharacters);
    if (code.starts_with("//") || code.starts_with('"')) {
      size = std::min(code.find(code[0] == '"' ? '"' : '\n', 1), code.size()) + 1;
    } else if (looks_like_macro(code.substr(0, size))) {
      names.insert(code.substr(0, size));
    }
    code.remove_prefix(std::clamp<std::size_t>(size, 1, code.size()));
  }
  return names;
}

}  // namespace

std::string with_macro_guards(std::string_view code) {
  std::string before;
  std::string after;
  for (const std::string_view name : names_like_macros(code)) {
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  }
  return before.append(code).append(after);
}

}  // namespace kiln::baker
