#include "source/json_tape.hpp"

namespace kiln::baker {

void JsonTape::append(const JsonTape& other) {
  const auto first = static_cast<std::uint32_t>(nodes.size());
  nodes.append(other.nodes);
  for (const RepeatedKey key : other.repeated) repeated.push_back({first + key.first, first + key.repeat});
  if (other.decoded_ends.empty()) return;
  for (JsonNode& node : std::span(nodes).subspan(first)) {
    if (node.is_decoded()) node = JsonNode(JsonKind::String, node.offset(), decoded_ends.size() + node.extent(), true);
  }
  for (const std::uint32_t end : other.decoded_ends)
    decoded_ends.push_back(static_cast<std::uint32_t>(decoded.size() + end));
  decoded += other.decoded;
}

void JsonTape::clear() {
  nodes.clear();
  decoded.clear();
  decoded_ends.clear();
  repeated.clear();
  wide_objects.clear();
}

std::string_view JsonTape::decoded_text(std::size_t index) const {
  const std::size_t begin = index == 0 ? 0 : decoded_ends[index - 1];
  return {decoded.data() + begin, decoded_ends[index] - begin};
}

}  // namespace kiln::baker
