#include "import/gltf_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "import/meshopt.hpp"
#include "source/paths.hpp"

namespace kiln::baker {
namespace {

std::string accessor_place(std::int32_t index, std::string_view part = "") {
  return fmt::format("accessors[{}]{}", index, part);
}

// With no early exit, so that it is vectorised.
bool are_finite(const std::byte* floats, std::size_t size) {
  constexpr std::uint32_t kExponent = 0x7F800000;
  std::uint32_t flaws = 0;
  for (std::size_t offset = 0; offset < size; offset += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, floats + offset, sizeof bits);
    flaws |= (bits & kExponent) == kExponent ? 1 : 0;
  }
  return flaws == 0;
}

bool is_compressed(const GltfDocument& document) {
  const auto has_draco = [](const GltfMesh& mesh) {
    return std::ranges::any_of(mesh.primitives,
                               [](const GltfPrimitive& primitive) { return primitive.draco.has_value(); });
  };
  return std::ranges::any_of(document.meshes, has_draco) ||
         std::ranges::any_of(document.accessors,
                             [](const GltfAccessor& accessor) { return accessor.sparse.has_value(); }) ||
         std::ranges::any_of(document.nodes, [](const GltfNode& node) { return !node.instances.empty(); }) ||
         std::ranges::any_of(document.views, [](const GltfView& view) { return view.meshopt.has_value(); });
}

}  // namespace

std::optional<std::size_t> first_not_finite(const RawArray& array) {
  if (array.format.type != AttributeType::Float) return std::nullopt;
  const std::size_t size = array.format.size();
  if (array.stride == size && are_finite(array.at(0), array.count * size)) return std::nullopt;
  for (std::size_t i = 0; i < array.count; ++i) {
    if (!are_finite(array.at(i), size)) return i;
  }
  return std::nullopt;
}

GltfData::GltfData(const GltfDocument& document, const std::optional<Bytes>& binary, Inputs& inputs, GltfReport& report)
    : document_(document),
      inputs_(inputs),
      report_(report),
      accessors_(document.accessors.size()),
      expansion_(report.limits().model_ratio * (is_compressed(document) ? kCompressionFactor : 1)),
      limit_(report.limits().model_mib << 20) {
  // Buffers that name one file share its bytes, and count once.
  std::set<const std::byte*> counted;
  std::vector<std::optional<Bytes>> buffers(document.buffers.size());
  std::vector<bool> is_needed(buffers.size());
  for (const GltfView& view : document.views) is_needed[view.buffer] = true;
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    if (is_needed[i] || !document.buffers[i].is_fallback) buffers[i] = read_buffer(i, binary);
    if (buffers[i] && counted.insert(buffers[i]->data()).second) limit_ += expansion_ * buffers[i]->size();
  }
  views_.reserve(document.views.size());
  for (const GltfView& view : document.views) views_.push_back(read_view(views_.size(), buffers[view.buffer]));
}

std::optional<UriContent> GltfData::read(std::string_view uri, std::string_view place) {
  Result<UriContent> content = read_uri(uri, folder_of(report_.json().path()), inputs_, &files_);
  if (!content) {
    content.error().message.empty() ? report_.fail() : report_.error(place, content.error().message);
    return std::nullopt;
  }
  if (!content->warning.empty()) report_.warning(place, content->warning);
  return *std::move(content);
}

const RawArray* GltfData::accessor(std::int32_t index) {
  std::optional<RawArray>& array = accessors_[index].array;
  if (!std::exchange(accessors_[index].is_read, true)) {
    array = read_accessor(index);
    if (const std::optional<std::size_t> element = array ? first_not_finite(*array) : std::nullopt) {
      report_.error(accessor_place(index), fmt::format("element {} is NaN or infinite", *element));
      array.reset();
    }
  }
  return array ? &*array : nullptr;
}

void GltfData::check_claimed_bounds(std::int32_t index) {
  const GltfAccessor& claims = document_.accessors[index];
  const std::size_t components = claims.format.components;
  if (claims.min.size() != components || claims.max.size() != components || claims.format.columns != 1) return;
  // A lossy filter may have changed the values since.
  if (claims.view >= 0 && document_.views[claims.view].meshopt) return;
  if (std::exchange(accessors_[index].bounds_are_checked, true) || accessor(index) == nullptr) return;

  RawArray stored = *accessor(index);
  stored.format.normalized = false;
  const std::vector<float> numbers = to_floats(stored);
  for (std::size_t component = 0; component < components; ++component) {
    float low = numbers[component];
    float high = low;
    for (std::size_t at = component; at < numbers.size(); at += components) {
      low = std::min(low, numbers[at]);
      high = std::max(high, numbers[at]);
    }
    if (low == static_cast<float>(claims.min[component]) && high == static_cast<float>(claims.max[component])) continue;
    return report_.warning_once(accessor_place(index),
                                R"(its "min" and "max" are not those of its values, which are used instead)");
  }
}

bool GltfData::fits(std::uint64_t bytes) {
  if (spent_ <= limit_) spent_ += std::min(bytes, limit_ + 1);
  return spent_ <= limit_;
}

bool GltfData::spend(std::uint64_t bytes, std::string_view place) {
  if (fits(bytes)) return true;
  refuse(place);
  return false;
}

void GltfData::refuse(std::string_view place) {
  if (std::exchange(refused_, true)) return;
  report_.error(place,
                fmt::format("the model unpacks to more than the limit of {} MiB plus {} times its buffers' size{}",
                            report_.limits().model_mib, expansion_, report_.limits().advice(&Limits::model_mib)));
}

std::optional<Bytes> GltfData::read_view(std::size_t index, const std::optional<Bytes>& buffer) {
  if (!buffer) return std::nullopt;
  const GltfView& view = document_.views[index];
  const auto place = [&] { return fmt::format("bufferViews[{}]", index); };
  if (view.offset + view.length > buffer->size()) {
    report_.error(place(), fmt::format("it ends at byte {} of buffers[{}], which has {}", view.offset + view.length,
                                       view.buffer, buffer->size()));
    return std::nullopt;
  }
  Bytes stored = buffer->slice(view.offset, view.length);
  if (!view.meshopt) return stored;
  if (!spend(view.meshopt->count * view.meshopt->stride, place())) return std::nullopt;
  Result<Bytes> decoded = decode_meshopt(*view.meshopt, stored.span());
  if (decoded) return *std::move(decoded);
  report_.error(place(), decoded.error().message);
  return std::nullopt;
}

std::optional<Bytes> GltfData::read_buffer(std::size_t index, const std::optional<Bytes>& binary) {
  const GltfBuffer& buffer = document_.buffers[index];
  const std::string place = fmt::format("buffers[{}]", index);
  Bytes bytes;
  if (buffer.uri) {
    std::optional<UriContent> content = read(*buffer.uri, place + ".uri");
    if (!content) return std::nullopt;
    bytes = std::move(content->bytes);
  } else if (index == 0 && binary) {
    bytes = *binary;
  } else {
    report_.error(place, "it has no \"uri\", and is not the binary chunk of a GLB");
    return std::nullopt;
  }
  if (bytes.size() < buffer.length) {
    report_.error(place + ".byteLength",
                  fmt::format("the buffer is truncated: it has {} of its {} bytes", bytes.size(), buffer.length));
    return std::nullopt;
  }
  return bytes.slice(0, buffer.length);
}

std::optional<RawArray> GltfData::read_accessor(std::int32_t index) {
  const GltfAccessor& accessor = document_.accessors[index];
  if (accessor.count == 0) {
    report_.error(accessor_place(index, ".count"), "it must be at least 1");
    return std::nullopt;
  }
  const std::size_t size = accessor.format.size();
  const RawArray packed{.format = accessor.format, .count = accessor.count, .stride = size};
  std::optional<RawArray> stored;
  if (accessor.view >= 0) {
    RawArray strided = packed;
    if (const std::uint64_t stride = document_.views[accessor.view].stride; stride != 0) strided.stride = stride;
    stored = within_view(strided, accessor.view, accessor.offset, index, "");
    if (!stored) return std::nullopt;
  }
  if (!fits(accessor.count * size)) {
    refuse(accessor_place(index, ".count"));
    return std::nullopt;
  }
  if (stored && !accessor.sparse) return stored;

  std::vector<std::byte> dense(accessor.count * size);
  for (std::size_t i = 0; stored && i < accessor.count; ++i) std::memcpy(&dense[i * size], stored->at(i), size);
  if (accessor.sparse && !apply_sparse(index, dense)) return std::nullopt;
  RawArray array = packed;
  array.bytes = Bytes::adopt(std::move(dense));
  return array;
}

std::optional<RawArray> GltfData::within_view(RawArray array, std::int32_t view, std::uint64_t offset,
                                              std::int32_t accessor, std::string_view part) {
  const std::optional<Bytes>& bytes = views_[view];
  if (!bytes) return std::nullopt;
  if (array.stride < array.format.size()) {
    report_.error(accessor_place(accessor, part),
                  fmt::format("its elements have {} bytes, but the stride of bufferViews[{}] is {}",
                              array.format.size(), view, array.stride));
    return std::nullopt;
  }
  const std::uint64_t length = (array.count - 1) * array.stride + array.format.size();
  if (offset + length > bytes->size()) {
    report_.error(accessor_place(accessor, part),
                  fmt::format("its {} elements end at byte {} of bufferViews[{}], which has {}", array.count,
                              offset + length, view, bytes->size()));
    return std::nullopt;
  }
  array.bytes = bytes->slice(offset, length);
  return array;
}

bool GltfData::apply_sparse(std::int32_t index, std::span<std::byte> dense) {
  const GltfAccessor& accessor = document_.accessors[index];
  const GltfSparse& sparse = *accessor.sparse;
  if (sparse.count == 0) return true;
  if (sparse.count > accessor.count) {
    report_.error(accessor_place(index, ".sparse.count"),
                  fmt::format("{} is more than the accessor's {}", sparse.count, accessor.count));
    return false;
  }
  const std::size_t size = accessor.format.size();
  const std::optional<RawArray> positions =
      within_view({.format = {.type = sparse.index_type}, .count = sparse.count, .stride = size_of(sparse.index_type)},
                  sparse.index_view, sparse.index_offset, index, ".sparse.indices");
  const std::optional<RawArray> values = within_view({.format = accessor.format, .count = sparse.count, .stride = size},
                                                     sparse.value_view, sparse.value_offset, index, ".sparse.values");
  if (!positions || !values) return false;

  const std::vector<std::uint32_t> indices = to_integers(*positions);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= accessor.count) {
      report_.error(accessor_place(index, ".sparse.indices"),
                    fmt::format("index {} is past the accessor's {} elements", indices[i], accessor.count));
      return false;
    }
    std::memcpy(&dense[indices[i] * size], values->at(i), size);
  }
  return true;
}

}  // namespace kiln::baker
