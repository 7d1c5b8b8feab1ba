#include "cook/mesh/quantize.hpp"

#include <algorithm>
#include <cmath>

namespace kiln::baker {
namespace {

float round_to_steps(double value, float steps) {
  return static_cast<float>(std::floor(value * steps + 0.5)) / steps;
}

// GPUs need not take three small numbers, so those are stored as four.
void store_as(Channel& channel, AttributeType type) {
  const float steps = type == AttributeType::Int8 ? 127 : 65535;
  for (float& value : channel.values) value = round_to_steps(value, steps);
  channel.format = {.type = type, .components = std::uint8_t(channel.width == 2 ? 2 : 4), .normalized = true};
}

void make_fractions(Channel& positions, const PositionGrid& grid) {
  for (std::size_t i = 0; i < positions.values.size(); ++i) {
    const auto axis = static_cast<int>(i % 3);
    const double from_start = double{positions.values[i]} - grid.offset[axis];
    positions.values[i] = grid.scale[axis] > 0 ? static_cast<float>(std::min(from_start / grid.scale[axis], 1.0)) : 0;
  }
}

bool is_from_0_to_1(const Channel& channel) {
  return std::ranges::all_of(channel.values, [](float value) { return value >= 0 && value <= 1; });
}

}  // namespace

void quantize(Geometry& geometry, const PositionGrid& grid) {
  for (Channel& channel : geometry.attributes) {
    const std::string_view semantic = channel.semantic;
    if (semantic == "POSITION") {
      make_fractions(channel, grid);
      store_as(channel, AttributeType::UInt16);
    } else if (semantic == "NORMAL" || semantic == "TANGENT") {
      store_as(channel, AttributeType::Int8);
    } else if ((semantic.starts_with("TEXCOORD_") || semantic.starts_with("COLOR_")) && is_from_0_to_1(channel)) {
      store_as(channel, AttributeType::UInt16);
    }
  }
}

}  // namespace kiln::baker
