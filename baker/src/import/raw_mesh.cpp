#include "import/raw_mesh.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

namespace kiln::baker {
namespace {

template <class Stored, class Number>
std::vector<Number> convert_as(const RawArray& array) {
  const ElementFormat& format = array.format;
  std::vector<Number> numbers(array.count * format.columns * format.components);
  if (std::is_same_v<Stored, Number> && array.stride == format.size()) {
    std::memcpy(numbers.data(), array.at(0), numbers.size() * sizeof(Number));
    return numbers;
  }
  Number* out = numbers.data();
  const std::size_t column_stride = round_up_to_4(format.components * sizeof(Stored));
  for (std::size_t i = 0; i < array.count; ++i) {
    for (std::size_t column = 0; column < format.columns; ++column) {
      const std::byte* at = array.at(i) + column * column_stride;
      for (std::size_t component = 0; component < format.components; ++component, at += sizeof(Stored)) {
        Stored stored = 0;
        std::memcpy(&stored, at, sizeof stored);
        *out++ = static_cast<Number>(+stored);
      }
    }
  }
  if constexpr (std::is_same_v<Number, float> && sizeof(Stored) < 4) {
    if (!format.normalized) return numbers;
    for (float& number : numbers) number = std::max(number / std::numeric_limits<Stored>::max(), -1.0F);
  }
  return numbers;
}

}  // namespace

std::vector<float> to_floats(const RawArray& array) {
  switch (array.format.type) {
    case AttributeType::Int8:
      return convert_as<std::int8_t, float>(array);
    case AttributeType::UInt8:
      return convert_as<std::uint8_t, float>(array);
    case AttributeType::Int16:
      return convert_as<std::int16_t, float>(array);
    case AttributeType::UInt16:
      return convert_as<std::uint16_t, float>(array);
    case AttributeType::UInt32:
      return convert_as<std::uint32_t, float>(array);
    default:
      return convert_as<float, float>(array);
  }
}

std::vector<std::uint32_t> to_integers(const RawArray& array) {
  if (array.format.type == AttributeType::UInt8) return convert_as<std::uint8_t, std::uint32_t>(array);
  return array.format.type == AttributeType::UInt16 ? convert_as<std::uint16_t, std::uint32_t>(array)
                                                    : convert_as<std::uint32_t, std::uint32_t>(array);
}

const RawArray* find_attribute(const std::vector<RawAttribute>& attributes, std::string_view semantic) {
  const auto found = std::ranges::find(attributes, semantic, &RawAttribute::semantic);
  return found != attributes.end() ? &found->values : nullptr;
}

}  // namespace kiln::baker
