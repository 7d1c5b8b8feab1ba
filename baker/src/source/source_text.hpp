// A text file as UTF-8 with no byte order mark, however it was saved. Places in it are byte offsets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kiln/baker/diagnostic.hpp"
#include "kiln/bytes.hpp"
#include "source/diagnostics.hpp"

namespace kiln::baker {

// Whether `bytes` are the small text that Git LFS leaves in place of a file that it has not fetched.
bool is_lfs_pointer(std::span<const std::byte> bytes);
inline constexpr std::string_view kLfsPointerMessage =
    "this is a Git LFS pointer, not the file itself; run `git lfs pull` to fetch it";

enum class Encoding { Utf8, Utf16Little, Utf16Big, Utf32 };

// Without a byte order mark, the zero bytes of a first ASCII character give the encoding away.
Encoding detect_encoding(std::string_view bytes);

// Copies are cheap and share the text. Safe to use from several threads.
class SourceText {
 public:
  // Takes UTF-8 and UTF-16. Reports anything else, a Git LFS pointer, and a file too large for 32-bit offsets.
  static std::optional<SourceText> decode(std::string path, std::span<const std::byte> bytes, Diagnostics& diagnostics);

  // The same for bytes that `padding` zeros follow in memory. It keeps them, and makes no copy of UTF-8.
  static std::optional<SourceText> decode_padded(std::string path, const Bytes& bytes, Diagnostics& diagnostics);

  // Text that stands in for what is at `location`, such as JSON out of a string: every place in it is located there.
  static SourceText standing_for(std::string_view text, Location location);

  // For text that people cannot open, such as a GLB's JSON: a place has its excerpt, but no line or column.
  SourceText without_lines() const;

  static constexpr std::size_t kPadding = 64;

  const std::string& path() const;

  // Followed in memory by `padding` zero bytes.
  std::string_view text() const;

  // The first call indexes the lines; later ones are cheap, even on one very long line.
  Location locate(std::uint32_t offset) const;

 private:
  struct State;

  SourceText(std::string path, Bytes padded);

  static std::optional<SourceText> decode(std::string path, const Bytes& bytes, bool is_padded,
                                          Diagnostics& diagnostics);

  std::shared_ptr<State> state_;
  bool has_lines_ = true;
};

}  // namespace kiln::baker
