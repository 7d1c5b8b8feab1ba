#include "import/glb.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>

namespace kiln::baker {
namespace {

constexpr std::size_t kHeaderSize = 12;
constexpr std::size_t kChunkHeaderSize = 8;
constexpr std::uint32_t kJsonChunk = 0x4E4F534A;
constexpr std::uint32_t kBinaryChunk = 0x004E4942;

std::uint32_t word_at(const Bytes& file, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, file.data() + offset, sizeof word);
  return word;
}

// Some exporters pad the JSON with zeros, where the specification asks for spaces.
Bytes without_padding(const Bytes& json) {
  return json.slice(0, json.text().find_last_not_of('\0') + 1);
}

}  // namespace

bool is_glb(const Bytes& file) {
  return file.text().starts_with("glTF");
}

Result<GlbChunks> split_glb(const Bytes& file) {
  if (file.size() < kHeaderSize + kChunkHeaderSize) {
    return Error{ErrorCode::Damaged, fmt::format("the GLB is truncated: it has only {} bytes", file.size())};
  }
  if (const std::uint32_t version = word_at(file, 4); version != 2) {
    return Error{ErrorCode::Incompatible,
                 fmt::format("this is a GLB of glTF {}.0, and Kiln reads only glTF 2.0; export it again", version)};
  }
  const std::size_t length = word_at(file, 8);
  if (length > file.size()) {
    return Error{ErrorCode::Damaged,
                 fmt::format("the GLB is truncated: it has {} of the {} bytes in its header", file.size(), length)};
  }
  if (length < kHeaderSize + kChunkHeaderSize || word_at(file, kHeaderSize + 4) != kJsonChunk) {
    return Error{ErrorCode::Damaged, "the GLB does not start with a JSON chunk"};
  }

  GlbChunks chunks;
  for (std::size_t at = kHeaderSize; at + kChunkHeaderSize <= length && !chunks.binary;) {
    const std::size_t start = at + kChunkHeaderSize;
    const std::size_t size = word_at(file, at);
    if (size > length - start) {
      return Error{ErrorCode::Damaged, fmt::format("the GLB is truncated: the chunk at byte {} has {} of its {} bytes",
                                                   at, length - start, size)};
    }
    if (at == kHeaderSize) chunks.json = without_padding(file.slice(start, size));
    if (word_at(file, at + 4) == kBinaryChunk) chunks.binary = file.slice(start, size);
    at = start + size;
  }
  return chunks;
}

}  // namespace kiln::baker
