// A text file as UTF-8 with no byte order mark, however it was saved. Places in it are byte offsets.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kiln/baker/diagnostic.hpp"
#include "source/diagnostics.hpp"

namespace kiln::baker {

// Copies are cheap and share the text. Safe to use from several threads.
class SourceText {
 public:
  // Takes UTF-8 and UTF-16. Reports anything else, a Git LFS pointer, and a file too large for 32-bit offsets.
  static std::optional<SourceText> decode(std::string path, std::span<const std::byte> bytes, Diagnostics& diagnostics);

  const std::string& path() const;

  // Followed in memory by at least 64 zero bytes.
  std::string_view text() const;

  // The first call indexes the lines; later ones are cheap, even on one very long line.
  Location locate(std::uint32_t offset) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace kiln::baker
