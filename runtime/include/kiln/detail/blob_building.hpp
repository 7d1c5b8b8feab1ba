// Turns the members of a draft into a blob's bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/bytes.hpp"

namespace kiln {
template <class Draft>
class Nested;
}

namespace kiln::detail {

// A string, vector or table that a BlobWriter has written. Zero means none.
struct BlobRef {
  std::uint32_t offset = 0;
};

// What a table holds in one field: a value's bytes, or a reference, or neither if the field is absent.
struct BlobEntry {
  std::span<const std::byte> value;
  BlobRef ref;
};

// Builds one blob from the leaves up. Each BlobRef is for use once.
class BlobWriter {
 public:
  BlobWriter();
  ~BlobWriter();

  BlobRef string(std::string_view text);

  // A vector of the field's values.
  BlobRef values(const BlobField& field, std::span<const std::byte> elements);

  // A vector of strings or tables.
  BlobRef list(std::span<const BlobRef> elements);

  // Takes one entry for each of the type's fields.
  BlobRef table(const BlobTable& type, std::span<const BlobEntry> entries);

  // Aligned for verify_blob(). Empty if the blob would be larger than kMaxBlobSize.
  Bytes finish(BlobRef root);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

template <class T>
BlobEntry write_entry(BlobWriter&, const BlobField&, const T& value) {
  return {std::as_bytes(std::span(&value, 1)), {}};
}

template <class T>
BlobEntry write_entry(BlobWriter& writer, const BlobField& field, const std::optional<T>& value) {
  return value ? detail::write_entry(writer, field, *value) : BlobEntry{};
}

inline BlobEntry write_entry(BlobWriter& writer, const BlobField&, const std::string& text) {
  return {{}, writer.string(text)};
}

template <class Draft>
BlobEntry write_entry(BlobWriter& writer, const BlobField&, const Nested<Draft>& draft) {
  return {{}, draft ? Draft::View::write(writer, *draft) : BlobRef{}};
}

template <class T>
BlobEntry write_entry(BlobWriter& writer, const BlobField& field, const std::vector<T>& elements) {
  if constexpr (std::is_same_v<T, bool>) {
    return detail::write_entry(writer, field, std::vector<std::uint8_t>(elements.begin(), elements.end()));
  } else if constexpr (std::is_same_v<T, std::string> || requires { typename T::View; }) {
    std::vector<BlobRef> refs;
    refs.reserve(elements.size());
    for (const T& element : elements) {
      if constexpr (std::is_same_v<T, std::string>) {
        refs.push_back(writer.string(element));
      } else {
        refs.push_back(T::View::write(writer, element));
      }
    }
    return {{}, writer.list(refs)};
  } else {
    return {{}, writer.values(field, std::as_bytes(std::span(elements)))};
  }
}

// Takes a draft's members in the order of the type's fields.
template <class... Members>
BlobRef write_table(BlobWriter& writer, const BlobTable& type, const Members&... members) {
  [[maybe_unused]] std::size_t next = 0;
  // Braces fix the order of evaluation, and so of the bytes. The spare entry lets a table be empty.
  const BlobEntry entries[] = {detail::write_entry(writer, type.fields[next++], members)..., BlobEntry{}};
  return writer.table(type, {entries, sizeof...(Members)});
}

}  // namespace kiln::detail
