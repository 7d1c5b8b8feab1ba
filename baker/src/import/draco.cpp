#include "import/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include <exception>
#include <memory>

namespace kiln::baker {
namespace {

// About what the library takes for each point or face while it decodes.
constexpr std::uint64_t kBytesPerElement = 48;

// The points and faces that the stream says it has. The library would allocate for them on trust.
std::optional<std::uint64_t> claimed_elements(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return std::nullopt;
  const auto version = static_cast<std::uint16_t>(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
  buffer.set_bitstream_version(version);
  draco::GeometryMetadata metadata;
  const bool has_metadata = (header.flags & METADATA_FLAG_MASK) != 0;
  if (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) return std::nullopt;

  std::uint32_t first = 0;
  std::uint32_t second = 0;
  if (header.encoder_type == draco::POINT_CLOUD) return buffer.Decode(&first) ? std::optional(first) : std::nullopt;
  // glTF asks for version 2.2, and older ones have other headers.
  if (version < DRACO_BITSTREAM_VERSION(2, 2)) return std::nullopt;
  std::uint8_t traversal = 0;
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING && !buffer.Decode(&traversal)) return std::nullopt;
  if (!draco::DecodeVarint(&first, &buffer) || !draco::DecodeVarint(&second, &buffer)) return std::nullopt;
  return std::uint64_t{first} + second;
}

std::unique_ptr<draco::PointCloud> decode_points(draco::DecoderBuffer& buffer) {
  try {
    draco::StatusOr<std::unique_ptr<draco::PointCloud>> decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    return decoded.ok() ? std::move(decoded).value() : nullptr;
  } catch (const std::exception&) {
    return nullptr;  // a size within the stream was past what a vector, or memory, can have
  }
}

template <class Number>
std::optional<RawArray> values_as(const draco::PointAttribute& attribute, std::size_t count, ElementFormat format) {
  std::vector<Number> numbers(count * format.components);
  for (std::uint32_t point = 0; point < count; ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute.size()) return std::nullopt;
    if (!attribute.ConvertValue(value, &numbers[std::size_t{point} * format.components])) return std::nullopt;
  }
  return RawArray{format, count, format.size(), Bytes::adopt(std::move(numbers))};
}

std::optional<RawArray> values_of(const draco::PointAttribute* attribute, std::size_t count, ElementFormat format) {
  if (attribute == nullptr || attribute->num_components() != format.components || format.columns != 1)
    return std::nullopt;
  if (!attribute->is_mapping_identity() && attribute->indices_map_size() < count) return std::nullopt;
  switch (format.type) {
    case AttributeType::Int8:
      return values_as<std::int8_t>(*attribute, count, format);
    case AttributeType::UInt8:
      return values_as<std::uint8_t>(*attribute, count, format);
    case AttributeType::Int16:
      return values_as<std::int16_t>(*attribute, count, format);
    case AttributeType::UInt16:
      return values_as<std::uint16_t>(*attribute, count, format);
    case AttributeType::UInt32:
      return values_as<std::uint32_t>(*attribute, count, format);
    default:
      return values_as<float>(*attribute, count, format);
  }
}

std::vector<std::uint32_t> triangles_of(const draco::PointCloud& points) {
  std::vector<std::uint32_t> indices;
  const auto* mesh = dynamic_cast<const draco::Mesh*>(&points);
  for (draco::FaceIndex face(0); mesh != nullptr && face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(face)) indices.push_back(corner.value());
  }
  return indices;
}

}  // namespace

std::optional<DracoGeometry> decode_draco(const GltfPrimitive& primitive, const std::string& place,
                                          const GltfDocument& document, GltfData& data, GltfReport& report) {
  const std::string own = place + ".extensions.KHR_draco_mesh_compression";
  const std::optional<Bytes>& packed = data.view(primitive.draco->view);
  if (!packed) return std::nullopt;
  draco::DecoderBuffer buffer;
  buffer.Init(packed->text().data(), packed->size());
  const std::optional<std::uint64_t> elements = claimed_elements(buffer);
  if (elements && !data.spend(*elements * kBytesPerElement, own)) return std::nullopt;
  const std::unique_ptr<draco::PointCloud> points = elements ? decode_points(buffer) : nullptr;
  if (points == nullptr) {
    report.error(own, fmt::format("bufferViews[{}] is damaged, or is not Draco 2.2, or does not fit in memory",
                                  primitive.draco->view));
    return std::nullopt;
  }

  DracoGeometry geometry{.vertex_count = points->num_points(), .triangles = triangles_of(*points)};
  for (const auto& [semantic, id] : primitive.draco->ids) {
    const auto accessor = primitive.attributes.find(semantic);
    if (accessor == primitive.attributes.end()) continue;
    const ElementFormat format = document.accessors[accessor->second].format;
    if (!data.spend(geometry.vertex_count * format.size(), own)) return std::nullopt;
    std::optional<RawArray> values = values_of(points->GetAttributeByUniqueId(id), geometry.vertex_count, format);
    if (!values || first_not_finite(*values)) {
      report.error(fmt::format("{}.attributes.{}", own, semantic),
                   fmt::format("the Draco data has no attribute {} of finite values that fit accessors[{}]", id,
                               accessor->second));
      return std::nullopt;
    }
    geometry.attributes.emplace(semantic, *std::move(values));
  }
  return geometry;
}

}  // namespace kiln::baker
