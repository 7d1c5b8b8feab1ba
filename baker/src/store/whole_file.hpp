// Reads and writes all of some bytes or fails, with the reason in errno.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "store/cancellation.hpp"

namespace kiln::baker {

bool read_exactly(int file, std::size_t offset, std::span<std::byte> bytes, Cancellation cancel = {});

// What a killed publish_file() may leave behind has a name that starts with this.
inline constexpr std::string_view kUnfinishedPrefix = "kiln-unfinished-";

// A file's bytes, from two places.
struct FileParts {
  std::span<const std::byte> front;
  std::span<const std::byte> back;

  std::size_t size() const { return front.size() + back.size(); }
};

// Puts a file at `path`, in place of whatever is there. Other processes see the old or the new one, whole. It is not
// flushed, so after a power cut it may hold anything.
bool publish_file(const std::string& path, FileParts parts, Cancellation cancel = {});

}  // namespace kiln::baker
