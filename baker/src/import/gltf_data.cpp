#include "import/gltf_data.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "source/paths.hpp"

namespace kiln::baker {
namespace {

template <class Index>
std::vector<std::uint32_t> widen(const RawArray& array) {
  std::vector<std::uint32_t> indices(array.count);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    Index index = 0;
    std::memcpy(&index, array.at(i), sizeof index);
    indices[i] = index;
  }
  return indices;
}

std::optional<std::size_t> first_not_finite(const RawArray& array) {
  if (array.format.type != AttributeType::Float) return std::nullopt;
  const std::size_t size = array.format.size();
  for (std::size_t i = 0; i < array.count; ++i) {
    for (std::size_t offset = 0; offset < size; offset += sizeof(float)) {
      float number = 0;
      std::memcpy(&number, array.at(i) + offset, sizeof number);
      if (!std::isfinite(number)) return i;
    }
  }
  return std::nullopt;
}

}  // namespace

GltfData::GltfData(const GltfDocument& document, const std::optional<Bytes>& binary, Inputs& inputs, GltfReport& report)
    : document_(document), inputs_(inputs), report_(report), views_(document.views.size()) {
  std::vector<std::optional<Bytes>> buffers;
  for (std::size_t i = 0; i < document.buffers.size(); ++i) {
    buffers.push_back(read_buffer(i, binary));
    if (buffers.back()) limit_ += kModelExpansion * buffers.back()->size();
  }
  for (std::size_t i = 0; i < views_.size(); ++i) {
    const GltfView& view = document.views[i];
    const std::optional<Bytes>& buffer = buffers[view.buffer];
    if (!buffer) continue;
    if (view.offset + view.length <= buffer->size()) {
      views_[i] = buffer->slice(view.offset, view.length);
    } else {
      report.error(fmt::format("bufferViews[{}]", i),
                   fmt::format("it ends at byte {} of buffers[{}], which has {}", view.offset + view.length,
                               view.buffer, buffer->size()));
    }
  }
}

std::optional<UriContent> GltfData::read(std::string_view uri, std::string_view place) {
  Result<UriContent> content = read_uri(uri, folder_of(report_.json().path()), inputs_);
  if (!content) {
    report_.error(place, content.error().message);
    return std::nullopt;
  }
  if (!content->warning.empty()) report_.warning(place, content->warning);
  return *std::move(content);
}

const std::optional<RawArray>& GltfData::accessor(std::int32_t index) {
  const auto [entry, is_new] = accessors_.try_emplace(index);
  std::optional<RawArray>& array = entry->second;
  if (!is_new) return array;

  const std::string place = fmt::format("accessors[{}]", index);
  array = read_accessor(document_.accessors[index], place);
  if (const std::optional<std::size_t> element = array ? first_not_finite(*array) : std::nullopt) {
    report_.error(place, fmt::format("element {} is NaN or infinite", *element));
    array.reset();
  }
  return array;
}

bool GltfData::spend(std::uint64_t bytes, std::string_view place) {
  if (spent_ > limit_) return false;
  spent_ += bytes;
  if (spent_ <= limit_) return true;
  report_.error(place, fmt::format("the model unpacks to more than the limit of {} MiB plus {} times its buffers' size",
                                   kModelAllowance >> 20, kModelExpansion));
  return false;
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

std::optional<RawArray> GltfData::read_accessor(const GltfAccessor& accessor, const std::string& place) {
  const std::size_t size = accessor.format.size();
  const RawArray packed{.format = accessor.format, .count = accessor.count, .stride = size};
  std::optional<RawArray> stored;
  if (accessor.view >= 0) {
    RawArray strided = packed;
    if (const std::uint64_t stride = document_.views[accessor.view].stride; stride != 0) strided.stride = stride;
    stored = within_view(strided, accessor.view, accessor.offset, place);
    if (!stored) return std::nullopt;
  }
  if (!spend(accessor.count * size, place + ".count")) return std::nullopt;
  if (stored && !accessor.sparse) return stored;

  std::vector<std::byte> dense(accessor.count * size);
  for (std::size_t i = 0; stored && i < accessor.count; ++i) std::memcpy(&dense[i * size], stored->at(i), size);
  if (accessor.sparse && !apply_sparse(accessor, dense, place + ".sparse")) return std::nullopt;
  RawArray array = packed;
  array.bytes = Bytes::adopt(std::move(dense));
  return array;
}

std::optional<RawArray> GltfData::within_view(RawArray array, std::int32_t view, std::uint64_t offset,
                                              std::string_view place) {
  const std::optional<Bytes>& bytes = views_[view];
  if (!bytes) return std::nullopt;
  if (array.stride < array.format.size()) {
    report_.error(place, fmt::format("its elements have {} bytes, but the stride of bufferViews[{}] is {}",
                                     array.format.size(), view, array.stride));
    return std::nullopt;
  }
  const std::uint64_t length = (array.count - 1) * array.stride + array.format.size();
  if (offset + length > bytes->size()) {
    report_.error(place, fmt::format("its {} elements end at byte {} of bufferViews[{}], which has {}", array.count,
                                     offset + length, view, bytes->size()));
    return std::nullopt;
  }
  array.bytes = bytes->slice(offset, length);
  return array;
}

bool GltfData::apply_sparse(const GltfAccessor& accessor, std::span<std::byte> dense, const std::string& place) {
  const GltfSparse& sparse = *accessor.sparse;
  if (sparse.count == 0) return true;
  if (sparse.count > accessor.count) {
    report_.error(place + ".count", fmt::format("{} is more than the accessor's {}", sparse.count, accessor.count));
    return false;
  }
  const std::size_t size = accessor.format.size();
  const std::optional<RawArray> positions =
      within_view({.format = {.type = sparse.index_type}, .count = sparse.count, .stride = size_of(sparse.index_type)},
                  sparse.index_view, sparse.index_offset, place + ".indices");
  const std::optional<RawArray> values = within_view({.format = accessor.format, .count = sparse.count, .stride = size},
                                                     sparse.value_view, sparse.value_offset, place + ".values");
  if (!positions || !values) return false;

  const std::vector<std::uint32_t> indices = widen_indices(*positions);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= accessor.count) {
      report_.error(place + ".indices",
                    fmt::format("index {} is past the accessor's {} elements", indices[i], accessor.count));
      return false;
    }
    std::memcpy(&dense[indices[i] * size], values->at(i), size);
  }
  return true;
}

std::vector<std::uint32_t> widen_indices(const RawArray& array) {
  if (array.format.type == AttributeType::UInt8) return widen<std::uint8_t>(array);
  return array.format.type == AttributeType::UInt16 ? widen<std::uint16_t>(array) : widen<std::uint32_t>(array);
}

}  // namespace kiln::baker
