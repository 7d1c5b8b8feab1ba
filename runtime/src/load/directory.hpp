// The part that catalogs and sections share: a header, and a FlatBuffers directory.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "format/files.hpp"
#include "kiln/content.hpp"

namespace kiln::detail {

Error damaged(std::string_view file, std::string_view cause);

Error wrong_version(std::string_view file, std::uint64_t found, std::uint64_t readable);

// The same bytes, or a copy if they do not start on a 64-byte boundary.
Result<Bytes> on_boundary(Result<Bytes> bytes);

// A whole file, starting on a 64-byte boundary.
inline Result<Bytes> open_aligned(Files& files, std::string_view name) {
  return on_boundary(files.open(name));
}

// Checks the header, and the directory's checksum unless it is trusted. An error's message starts with `file`.
Result<format::Header> read_header(std::string_view file, const Bytes& bytes, const format::Magic& magic,
                                   Checksums checksums);

// Null if the directory's own offsets do not hold.
template <class Root>
const Root* read_directory(const Bytes& bytes, const format::Header& header) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data()) + sizeof header;
  // Each table takes at least four bytes, so this bounds the work where tables are shared.
  flatbuffers::Verifier verifier(start, header.directory_size, 16, header.directory_size / 4);
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(start) : nullptr;
}

inline std::string_view text_of(const flatbuffers::String* text) {
  return text != nullptr ? std::string_view(text->c_str(), text->size()) : std::string_view();
}

// The verifier leaves out the alignment of a vector's elements: a misaligned vector reads as empty.
template <class T>
auto elements_of(const flatbuffers::Vector<T>* vector) {
  using Element = const std::remove_pointer_t<T>;
  if (vector == nullptr || reinterpret_cast<std::uintptr_t>(vector->Data()) % alignof(Element) != 0) {
    return std::span<Element>();
  }
  return std::span<Element>(reinterpret_cast<Element*>(vector->Data()), vector->size());
}

// Binary search in a vector of tables, from `low` on. Where they are not in order it may miss, and no worse.
template <class Table, class Key, class KeyOf>
const Table* find_sorted(const flatbuffers::Vector<flatbuffers::Offset<Table>>& tables, Key key, KeyOf key_of,
                         flatbuffers::uoffset_t low = 0) {
  for (flatbuffers::uoffset_t high = tables.size(); low < high;) {
    const flatbuffers::uoffset_t middle = low + (high - low) / 2;
    const Key found = key_of(*tables[middle]);
    if (found == key) return tables[middle];
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return nullptr;
}

}  // namespace kiln::detail
