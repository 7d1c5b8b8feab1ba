// A glTF file's binary data: its buffers, and the views and accessors into them, each checked before it is used.
#pragma once

#include <cstdint>
#include <map>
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
// unpack to a fixed allowance, plus a multiple of the size of its buffers.
inline constexpr std::uint64_t kModelAllowance = std::uint64_t{256} << 20;
inline constexpr std::uint64_t kModelExpansion = 16;

// Each fault is reported once; what depends on it then gives nothing.
class GltfData {
 public:
  // Reads the buffers. `binary` is a GLB's own.
  GltfData(const GltfDocument& document, const std::optional<Bytes>& binary, Inputs& inputs, GltfReport& report);

  std::optional<UriContent> read(std::string_view uri, std::string_view place);

  const std::optional<Bytes>& view(std::int32_t index) const { return views_[index]; }

  // Dense and finite. The accessor's count must not be zero.
  const std::optional<RawArray>& accessor(std::int32_t index);

  // Counts bytes that are about to be allocated. False past the limit.
  bool spend(std::uint64_t bytes, std::string_view place);

 private:
  std::optional<Bytes> read_buffer(std::size_t index, const std::optional<Bytes>& binary);
  std::optional<RawArray> read_accessor(const GltfAccessor& accessor, const std::string& place);
  std::optional<RawArray> within_view(RawArray array, std::int32_t view, std::uint64_t offset, std::string_view place);
  bool apply_sparse(const GltfAccessor& accessor, std::span<std::byte> dense, const std::string& place);

  const GltfDocument& document_;
  Inputs& inputs_;
  GltfReport& report_;
  std::vector<std::optional<Bytes>> views_;
  std::map<std::int32_t, std::optional<RawArray>> accessors_;
  std::uint64_t limit_ = kModelAllowance;
  std::uint64_t spent_ = 0;
};

// `array` holds unsigned scalars.
std::vector<std::uint32_t> widen_indices(const RawArray& array);

}  // namespace kiln::baker
