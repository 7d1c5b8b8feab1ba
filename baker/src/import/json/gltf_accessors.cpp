#include "import/json/gltf_accessors.hpp"

namespace kiln::baker {
namespace {

using rapidjson::Value;

AttributeType component_type_of(const Value* object) {
  switch (value_at(object, "componentType", 0)) {
    case 5120:
      return AttributeType::Int8;
    case 5121:
      return AttributeType::UInt8;
    case 5122:
      return AttributeType::Int16;
    case 5123:
      return AttributeType::UInt16;
    case 5125:
      return AttributeType::UInt32;
    default:
      return AttributeType::Float;
  }
}

ElementFormat format_of(const Value* accessor) {
  const auto shape = value_at<std::string_view>(accessor, "type", "SCALAR");
  const auto components = static_cast<std::uint8_t>(shape == "SCALAR" ? 1 : shape.back() - '0');
  const AttributeType type = component_type_of(accessor);
  return {.type = type,
          .components = components,
          .columns = shape.starts_with("MAT") ? components : std::uint8_t{1},
          .normalized = size_of(type) < 4 && value_at(accessor, "normalized", false)};
}

// Nothing rests on these, so nothing has checked them.
std::vector<double> claims_at(const Value* accessor, std::string_view key) {
  std::vector<double> numbers;
  const Value* array = find_member(accessor, key);
  for (rapidjson::SizeType i = 0; array != nullptr && array->IsArray() && i < array->Size(); ++i) {
    if ((*array)[i].IsNumber()) numbers.push_back((*array)[i].GetDouble());
  }
  return numbers;
}

std::uint64_t size_at(const Value* object, std::string_view key) {
  return value_at<std::uint64_t>(object, key, 0);
}

GltfSparse sparse_of(const Value* sparse) {
  const Value* indices = find_member(sparse, "indices");
  const Value* values = find_member(sparse, "values");
  return {.count = size_at(sparse, "count"),
          .index_type = component_type_of(indices),
          .index_view = value_at(indices, "bufferView", 0),
          .index_offset = size_at(indices, "byteOffset"),
          .value_view = value_at(values, "bufferView", 0),
          .value_offset = size_at(values, "byteOffset")};
}

}  // namespace

std::vector<GltfView> parse_views(const Value& root) {
  std::vector<GltfView> views;
  views.reserve(elements_at(&root, "bufferViews").size());
  for (const Value& view : elements_at(&root, "bufferViews")) {
    views.push_back({.buffer = value_at(&view, "buffer", 0),
                     .offset = size_at(&view, "byteOffset"),
                     .length = size_at(&view, "byteLength"),
                     .stride = size_at(&view, "byteStride")});
  }
  return views;
}

std::vector<GltfAccessor> parse_accessors(const Value& root) {
  std::vector<GltfAccessor> accessors;
  accessors.reserve(elements_at(&root, "accessors").size());
  for (const Value& accessor : elements_at(&root, "accessors")) {
    const Value* sparse = find_member(&accessor, "sparse");
    accessors.push_back({.format = format_of(&accessor),
                         .count = size_at(&accessor, "count"),
                         .view = value_at(&accessor, "bufferView", -1),
                         .offset = size_at(&accessor, "byteOffset"),
                         .sparse = sparse != nullptr ? std::optional(sparse_of(sparse)) : std::nullopt,
                         .min = claims_at(&accessor, "min"),
                         .max = claims_at(&accessor, "max")});
  }
  return accessors;
}

}  // namespace kiln::baker
