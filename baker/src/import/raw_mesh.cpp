#include "import/raw_mesh.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

namespace kiln::baker {
namespace {

template <class Stored, class Number>
void convert_run(const std::byte* at, std::size_t count, Number* out) {
  for (std::size_t i = 0; i < count; ++i) {
    Stored stored = 0;
    std::memcpy(&stored, at + i * sizeof stored, sizeof stored);
    out[i] = static_cast<Number>(+stored);
  }
}

template <class Stored, class Number>
void convert_as(const RawArray& array, std::span<Number> numbers) {
  const ElementFormat& format = array.format;
  if (array.stride == format.columns * format.components * sizeof(Stored)) {
    convert_run<Stored>(array.at(0), numbers.size(), numbers.data());
  } else {
    Number* out = numbers.data();
    const std::size_t column_stride = round_up_to_4(format.components * sizeof(Stored));
    for (std::size_t i = 0; i < array.count; ++i) {
      for (std::size_t column = 0; column < format.columns; ++column, out += format.components) {
        convert_run<Stored>(array.at(i) + column * column_stride, format.components, out);
      }
    }
  }
  if constexpr (std::is_same_v<Number, float> && sizeof(Stored) < 4) {
    if (!format.normalized) return;
    for (float& number : numbers) number = std::max(number / std::numeric_limits<Stored>::max(), -1.0F);
  }
}

}  // namespace

void read_floats(const RawArray& array, std::span<float> numbers) {
  switch (array.format.type) {
    case AttributeType::Int8:
      return convert_as<std::int8_t>(array, numbers);
    case AttributeType::UInt8:
      return convert_as<std::uint8_t>(array, numbers);
    case AttributeType::Int16:
      return convert_as<std::int16_t>(array, numbers);
    case AttributeType::UInt16:
      return convert_as<std::uint16_t>(array, numbers);
    case AttributeType::UInt32:
      return convert_as<std::uint32_t>(array, numbers);
    default:
      return convert_as<float>(array, numbers);
  }
}

std::vector<float> to_floats(const RawArray& array) {
  std::vector<float> numbers(array.number_count());
  read_floats(array, numbers);
  return numbers;
}

std::vector<std::uint32_t> to_integers(const RawArray& array) {
  std::vector<std::uint32_t> numbers(array.number_count());
  switch (array.format.type) {
    case AttributeType::UInt8:
      convert_as<std::uint8_t>(array, std::span(numbers));
      break;
    case AttributeType::UInt16:
      convert_as<std::uint16_t>(array, std::span(numbers));
      break;
    default:
      convert_as<std::uint32_t>(array, std::span(numbers));
  }
  return numbers;
}

const RawArray* find_attribute(const std::vector<RawAttribute>& attributes, std::string_view semantic) {
  const auto found = std::ranges::find(attributes, semantic, &RawAttribute::semantic);
  return found != attributes.end() ? &found->values : nullptr;
}

}  // namespace kiln::baker
