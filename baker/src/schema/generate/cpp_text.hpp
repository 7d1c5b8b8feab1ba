// A header as it is being written.
#pragma once

#include <fmt/core.h>

#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace kiln::baker {

class CppText {
 public:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
    text_ += '\n';
  }

  void append(std::string_view lines) { text_ += lines; }

  // One blank line, however often it is asked for.
  void gap();

  // Whatever the text holds, it stays a comment.
  void comment(std::string_view start, std::string_view text);
  void doc(std::string_view indent, std::span<const std::string> lines);

  // `start`, the items with commas between them, and `end`. Lines that would be too long are broken between items.
  void list(std::string_view start, std::span<const std::string> items, std::string_view end);

  // Leaves the present namespace for the schema's namespace `scope`, if that is another.
  void enter(std::string_view scope);

  std::string finish() { return std::move(text_); }

 private:
  std::string text_;
  std::string namespace_;
};

}  // namespace kiln::baker
