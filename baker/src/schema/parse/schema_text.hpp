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

class SchemaText {
 public:
  explicit SchemaText(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void append(const SourceText& source);

  const std::string& joined() const { return joined_; }
  std::size_t file_count() const { return files_.size(); }
  Tokens tokens(std::size_t file) const { return files_[file].tokens; }
  std::uint32_t file_at(std::uint32_t place) const;

  // Hides these tokens, and what lies between them, from the parser. No place moves.
  void blank(Tokens tokens);

  Location locate(std::uint32_t place) const;
  void error(std::uint32_t place, std::string message, std::vector<Note> notes = {});
  void warning(std::uint32_t place, std::string message);

  // As suggestion(), but only for the first errors, since each searches every name.
  std::string suggest(std::string_view typed, std::span<const std::string_view> candidates);

 private:
  struct File {
    SourceText source;
    std::uint32_t start = 0;
    std::vector<Token> tokens;
  };

  Diagnostics& diagnostics_;
  std::vector<File> files_;
  std::string joined_;
  int suggestions_left_ = 100;
};

}  // namespace kiln::baker
