// Hashes of a model's binary data, by its numbers: blind to where they lie, and to the type that they are stored in.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "kiln/hash.hpp"
#include "vcs/diff/model/model_version.hpp"

namespace kiln::baker::vcs {

template <class... Numbers>
std::uint64_t digest_of(Numbers... numbers) {
  const std::array<std::uint64_t, sizeof...(Numbers)> all{static_cast<std::uint64_t>(numbers)...};
  return checksum(std::as_bytes(std::span(all)));
}

// Each is worked out once, however many parts share the data.
class DataDigests {
 public:
  explicit DataDigests(ModelVersion& version);

  // Without the buffers, it is only of the count and the bounds.
  std::uint64_t accessor(std::size_t index);

  // One for each of the raw mesh's primitives. They are blind to the order of vertices and of triangles.
  const std::vector<std::uint64_t>& primitives(std::size_t mesh);

  // Of the accessors that no mesh has and that were never asked for, and of the views that nothing known refers to.
  std::uint64_t unclaimed();

 private:
  using ArrayKey = std::tuple<const std::byte*, std::size_t, std::size_t, AttributeType, std::size_t, bool>;

  const std::vector<std::uint64_t>& elements(const RawArray& array);
  std::uint64_t primitive(const RawPrimitive& raw);
  std::uint64_t view(std::size_t index);

  ModelVersion& version_;
  std::map<ArrayKey, std::vector<std::uint64_t>> elements_;
  std::map<std::size_t, std::vector<std::uint64_t>> meshes_;
  std::vector<std::optional<std::uint64_t>> accessors_;
  std::vector<std::optional<std::uint64_t>> views_;
};

}  // namespace kiln::baker::vcs
