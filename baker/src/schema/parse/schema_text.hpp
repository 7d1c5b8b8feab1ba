// All of a project's schemas as one text, each file after those that it includes. The parser gets this text alone, so
// it never looks at the disk, and files may include each other. A "place" is an offset into it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/model.hpp"
#include "schema/parse/tokens.hpp"
#include "source/diagnostics.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

// Which file each place is in.
struct SchemaPlaces {
  std::vector<SourceText> sources;
  std::vector<std::uint32_t> starts;

  std::uint32_t file_at(std::uint32_t place) const;
  Location locate(std::uint32_t place) const;
};

class SchemaText {
 public:
  explicit SchemaText(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void append(const SourceText& source);

  const std::string& joined() const { return joined_; }
  std::size_t file_count() const { return tokens_.size(); }
  Tokens tokens(std::size_t file) const { return tokens_[file]; }
  const SchemaPlaces& places() const { return places_; }
  std::uint32_t file_at(std::uint32_t place) const { return places_.file_at(place); }

  // Hides these tokens, and what lies between them, from the parser. No place moves.
  void blank(Tokens tokens);

  Location locate(std::uint32_t place) const { return places_.locate(place); }
  void error(std::uint32_t place, std::string message, std::vector<Note> notes = {});
  void warning(std::uint32_t place, std::string message);

  // As suggestion(), but only for the first errors, since each searches every name.
  std::string suggest(std::string_view typed, std::span<const std::string_view> candidates);

 private:
  Diagnostics& diagnostics_;
  SchemaPlaces places_;
  std::vector<std::vector<Token>> tokens_;  // of each file
  std::string joined_;
  int suggestions_left_ = 100;
};

}  // namespace kiln::baker
