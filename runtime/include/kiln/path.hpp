// The path of a file or a folder, in UTF-8 on every system.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace kiln {

class Path {
 public:
  template <std::convertible_to<std::string_view> Text>
  Path(const Text& utf8) : text_(std::string_view(utf8)) {}

  // From a std::filesystem::path, whose header is too slow to include here.
  template <class Native>
    requires requires(const Native& path) { path.u8string(); }
  Path(const Native& path) {
    const auto utf8 = path.u8string();
    text_.assign(utf8.begin(), utf8.end());
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace kiln
