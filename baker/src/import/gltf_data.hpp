// A glTF file's binary data: its buffers, and the views and accessors into them, each checked before it is used.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "import/gltf_document.hpp"
#include "import/gltf_report.hpp"
#include "import/raw_model.hpp"
#include "import/uri.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

// A few bytes of JSON can use one accessor any number of times, or declare one with no data behind it. So a model may
// unpack to an allowance, plus a multiple of the size of its buffers.
// The multiple is this many times as large with Draco, meshopt, sparse data or instances.
inline constexpr std::uint64_t kCompressionFactor = 16;

// Each fault is reported once; what depends on it then gives nothing.
class GltfData {
 public:
  // Reads the buffers. `binary` is a GLB's own.
  GltfData(const GltfDocument& document, const std::optional<Bytes>& binary, Inputs& inputs, GltfReport& report);

  std::optional<UriContent> read(std::string_view uri, std::string_view place);

  const std::optional<Bytes>& view(std::int32_t index) const { return views_[index]; }

  // Dense and finite. Null after an error, which it is if the accessor is empty.
  const RawArray* accessor(std::int32_t index);

  // Warns if the accessor's "min" and "max" are not those of its values.
  void check_claimed_bounds(std::int32_t index);

  // Counts bytes that are about to be allocated. False past the limit.
  bool spend(std::uint64_t bytes, std::string_view place);

 private:
  std::optional<Bytes> read_buffer(std::size_t index, const std::optional<Bytes>& binary);
  std::optional<Bytes> read_view(std::size_t index, const std::optional<Bytes>& buffer);
  std::optional<RawArray> read_accessor(std::int32_t index);
  std::optional<RawArray> within_view(RawArray array, std::int32_t view, std::uint64_t offset, std::int32_t accessor,
                                      std::string_view part);
  bool apply_sparse(std::int32_t index, std::span<std::byte> dense);
  bool fits(std::uint64_t bytes);
  void refuse(std::string_view place);

  struct Accessor {
    std::optional<RawArray> array;
    bool is_read = false;
    bool bounds_are_checked = false;
  };

  const GltfDocument& document_;
  Inputs& inputs_;
  GltfReport& report_;
  UriFiles files_;
  std::vector<std::optional<Bytes>> views_;
  std::vector<Accessor> accessors_;
  std::uint64_t expansion_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  bool refused_ = false;
};

// The position of the first element that is NaN or infinite.
std::optional<std::size_t> first_not_finite(const RawArray& array);

}  // namespace kiln::baker
