#include "schema/parse/schema_text.hpp"

#include <algorithm>
#include <utility>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {

void SchemaText::append(const SourceText& source) {
  const auto start = static_cast<std::uint32_t>(joined_.size());
  // One file's namespace must not run on into the next.
  joined_.append(source.text()).append("\nnamespace ;\n");
  TokenList list = tokenize(source.text(), start);
  // The parser refuses these, but nothing is lost by taking them as plain comments.
  for (const Token& comment : list.trailing_docs) blank({&comment, 1});
  places_.sources.push_back(source);
  places_.starts.push_back(start);
  tokens_.push_back(std::move(list.tokens));
}

std::uint32_t SchemaPlaces::file_at(std::uint32_t place) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(starts, place) - starts.begin() - 1);
}

void SchemaText::blank(Tokens tokens) {
  if (!tokens.empty()) std::fill(joined_.begin() + tokens.front().place, joined_.begin() + tokens.back().end(), ' ');
}

Location SchemaPlaces::locate(std::uint32_t place) const {
  const std::uint32_t file = file_at(place);
  return sources[file].locate(place - starts[file]);
}

void SchemaText::error(std::uint32_t place, std::string message, std::vector<Note> notes) {
  diagnostics_.error(locate(place), std::move(message), std::move(notes));
}

void SchemaText::warning(std::uint32_t place, std::string message) {
  diagnostics_.warning(locate(place), std::move(message));
}

std::string SchemaText::suggest(std::string_view typed, std::span<const std::string_view> candidates) {
  if (suggestions_left_ == 0) return {};
  --suggestions_left_;
  return suggestion(typed, candidates);
}

}  // namespace kiln::baker
