#include "import/attribute_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

namespace kiln::baker {
namespace {

// A semantic that glTF defines.
struct Semantic {
  std::string_view name;  // ends with "_" if the number of a set follows
  std::uint8_t fewest_components;
  std::uint8_t most_components;
  std::string_view accessor;
};

constexpr Semantic kSemantics[] = {
    {"POSITION", 3, 3, "a VEC3 of floats, bytes or shorts"},
    {"NORMAL", 3, 3, "a VEC3 of floats, bytes or shorts"},
    {"TANGENT", 4, 4, "a VEC4 of floats, bytes or shorts"},
    {"TEXCOORD_", 2, 2, "a VEC2 of floats, bytes or shorts"},
    {"COLOR_", 3, 4, "a VEC3 or VEC4 of floats, bytes or shorts"},
    {"JOINTS_", 4, 4, "a VEC4 of unsigned bytes or shorts"},
    {"WEIGHTS_", 4, 4, "a VEC4 of floats, bytes or shorts"},
};

// A gap below this many sets is filled, since materials name sets by number.
constexpr std::uint32_t kMostFilledUvSets = 8;

struct KnownAttribute {
  const Semantic* semantic;
  std::uint32_t set;
};

std::optional<KnownAttribute> recognize(std::string_view name) {
  for (const Semantic& semantic : kSemantics) {
    if (!name.starts_with(semantic.name)) continue;
    const std::string_view rest = name.substr(semantic.name.size());
    std::uint32_t set = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), set);
    if (rest == (semantic.name.ends_with('_') ? std::to_string(set) : "")) return KnownAttribute{&semantic, set};
  }
  return std::nullopt;
}

bool suits(const ElementFormat& format, const Semantic& semantic) {
  if (format.components < semantic.fewest_components || format.components > semantic.most_components) return false;
  if (format.columns != 1 || format.type == AttributeType::UInt32) return false;
  return semantic.name != "JOINTS_" || format.type == AttributeType::UInt8 || format.type == AttributeType::UInt16;
}

class AttributeSettler {
 public:
  AttributeSettler(const std::string& place, GltfReport& report) : place_(place), report_(report) {}

  bool settle(RawPrimitive& primitive) {
    for (RawAttribute& attribute : primitive.attributes) admit(attribute);
    fill_uv_gaps();
    count_sets();
    primitive.attributes.clear();
    for (auto& [name, values] : attributes_) {
      if (is_custom(name) && attributes_.contains("_" + name)) continue;
      primitive.attributes.push_back({is_custom(name) ? "_" + name : name, values});
    }
    std::ranges::sort(primitive.attributes, {}, &RawAttribute::semantic);
    for (std::size_t target = 0; target < primitive.morph_targets.size(); ++target) {
      std::erase_if(primitive.morph_targets[target],
                    [&](const RawAttribute& offsets) { return !keeps(offsets, target); });
    }
    return is_sound_;
  }

 private:
  std::string place_of(std::string_view name) const { return fmt::format("{}.attributes.{}", place_, name); }

  void admit(RawAttribute& attribute) {
    ElementFormat& format = attribute.values.format;
    if (const std::optional<KnownAttribute> known = recognize(attribute.semantic)) {
      const Semantic& semantic = *known->semantic;
      if (!suits(format, semantic)) {
        report_.error(place_of(attribute.semantic), fmt::format("its accessor must be {}", semantic.accessor));
        is_sound_ = false;
      }
      const bool is_fraction = semantic.name == "COLOR_" || semantic.name == "WEIGHTS_";
      if (is_fraction && format.type != AttributeType::Float && !std::exchange(format.normalized, true)) {
        report_.warning_once(place_of(attribute.semantic), "its integers are taken as normalized, which they must be");
      }
    }
    attributes_.emplace(attribute.semantic, attribute.values);
  }

  void fill_uv_gaps() {
    const RawArray* above = nullptr;
    for (std::uint32_t set = kMostFilledUvSets; set-- > 0;) {
      const std::string name = "TEXCOORD_" + std::to_string(set);
      if (above != nullptr && attributes_.emplace(name, *above).second) {
        report_.warning_once(place_ + ".attributes",
                             "a set of texture coordinates is missing, so the next stands in for it");
      }
      if (const auto found = attributes_.find(name); found != attributes_.end()) above = &found->second;
    }
  }

  void count_sets() {
    for (const std::string_view prefix : {"TEXCOORD_", "COLOR_", "JOINTS_", "WEIGHTS_"}) {
      std::uint32_t& count = sets_[prefix];
      while (attributes_.contains(fmt::format("{}{}", prefix, count))) ++count;
    }
    sets_["JOINTS_"] = sets_["WEIGHTS_"] = std::min(sets_["JOINTS_"], sets_["WEIGHTS_"]);
  }

  // Whether it has a name that glTF does not allow here, and so gets a "_".
  bool is_custom(const std::string& name) {
    const std::optional<KnownAttribute> known = recognize(name);
    if (name.starts_with('_') ||
        (known && (!known->semantic->name.ends_with('_') || known->set < sets_[known->semantic->name]))) {
      return false;
    }
    report_.warning_once(place_of(name),
                         known ? "a set before it, or its pair, is missing; it is kept with a \"_\" before its name"
                               : "glTF has no such attribute; it is kept with a \"_\" before its name");
    return true;
  }

  bool keeps(const RawAttribute& offsets, std::size_t target) {
    const auto place = [&] { return fmt::format("{}.targets[{}].{}", place_, target, offsets.semantic); };
    const std::optional<KnownAttribute> known = recognize(offsets.semantic);
    const std::string_view kind = known ? known->semantic->name : "";
    if (!known || kind == "JOINTS_" || kind == "WEIGHTS_" || !attributes_.contains(offsets.semantic) ||
        is_custom(offsets.semantic)) {
      report_.warning_once(place(), "only a primitive's own positions, normals, tangents, UVs and colours are morphed");
      return false;
    }
    // Handedness cannot be morphed, so a tangent's offsets are like a normal's.
    const Semantic& semantic = kind == "TANGENT" ? *recognize("NORMAL")->semantic : *known->semantic;
    if (suits(offsets.values.format, semantic)) return true;
    report_.error(place(), fmt::format("its accessor must be {}", semantic.accessor));
    return is_sound_ = false;
  }

  const std::string& place_;
  GltfReport& report_;
  std::map<std::string, RawArray> attributes_;
  std::map<std::string_view, std::uint32_t> sets_;  // how many there are before the first gap
  bool is_sound_ = true;
};

// All the elements or, if that is fewer, those that the indices name: many primitives may share one large accessor.
RawArray in_use(const RawArray& array, const std::vector<std::uint32_t>& indices) {
  if (indices.empty() || indices.size() >= array.count) return array;
  const std::size_t size = array.format.size();
  std::vector<std::byte> bytes;
  bytes.reserve(indices.size() * size);
  for (const std::uint32_t index : indices) bytes.insert(bytes.end(), array.at(index), array.at(index) + size);
  return {array.format, indices.size(), size, Bytes::adopt(std::move(bytes))};
}

}  // namespace

bool settle_attributes(RawPrimitive& primitive, const std::string& place, GltfReport& report) {
  return AttributeSettler(place, report).settle(primitive);
}

WeightSurvey survey_weights(const RawPrimitive& primitive) {
  // The Khronos validator's, for each weight.
  constexpr float kTolerance = 2e-7F;
  const auto set_of = [&](std::string_view kind, int set) {
    return find_attribute(primitive.attributes, fmt::format("{}_{}", kind, set));
  };
  if (set_of("JOINTS", 0) == nullptr) return {};
  const std::vector<std::uint32_t> first_joints = to_integers(in_use(*set_of("JOINTS", 0), primitive.indices));
  std::vector<float> sums(first_joints.size() / 4);
  std::vector<float> tolerances(sums.size());
  std::uint32_t largest = 0;
  bool sum_to_one = true;
  for (int set = 0; set_of("JOINTS", set) != nullptr; ++set) {
    const std::vector<std::uint32_t> joints = to_integers(in_use(*set_of("JOINTS", set), primitive.indices));
    const std::vector<float> weights = to_floats(in_use(*set_of("WEIGHTS", set), primitive.indices));
    for (std::size_t i = 0; i < weights.size(); ++i) {
      sum_to_one = sum_to_one && weights[i] >= 0;
      if (weights[i] <= 0) continue;
      sums[i / 4] += weights[i];
      tolerances[i / 4] += kTolerance;
      largest = std::max(largest, joints[i]);
    }
  }
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
    sum_to_one = sum_to_one && std::abs(sums[vertex] - 1) <= tolerances[vertex];
    if (sums[vertex] == 0) largest = std::max(largest, first_joints[4 * vertex]);
  }
  return {static_cast<std::int32_t>(largest), sum_to_one};
}

}  // namespace kiln::baker
