#include "cook/mesh/joint_weights.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace kiln::baker {
namespace {

struct Influence {
  float joint = 0;
  float weight = 0;
};

struct InfluenceSet {
  Channel joints;
  Channel weights;
};

std::vector<InfluenceSet> take_sets(std::vector<Channel>& attributes) {
  std::map<std::string, InfluenceSet> by_number;  // "0" is first, and the order of the others does not matter
  std::vector<Channel> others;
  for (Channel& channel : attributes) {
    const bool is_joints = channel.semantic.starts_with("JOINTS_");
    if (is_joints || channel.semantic.starts_with("WEIGHTS_")) {
      InfluenceSet& set = by_number[channel.semantic.substr(channel.semantic.find('_') + 1)];
      (is_joints ? set.joints : set.weights) = std::move(channel);
    } else {
      others.push_back(std::move(channel));
    }
  }
  attributes = std::move(others);
  std::vector<InfluenceSet> sets;
  sets.reserve(by_number.size());
  for (auto& [number, set] : by_number) sets.push_back(std::move(set));
  return sets;
}

// There must be one, and all must be positive.
void merge_and_normalize(std::vector<Influence>& influences) {
  std::ranges::sort(influences, {}, [](const Influence& each) { return std::pair(each.joint, each.weight); });
  double total = 0;
  for (const Influence& each : influences) total += each.weight;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < influences.size();) {
    const float joint = influences[i].joint;
    double sum = 0;
    for (; i < influences.size() && influences[i].joint == joint; ++i) sum += influences[i].weight;
    influences[kept++] = {joint, static_cast<float>(sum / total)};
  }
  influences.resize(kept);
  std::ranges::sort(influences, {}, [](const Influence& each) { return std::pair(-each.weight, each.joint); });
}

// Rounds down, and gives the steps that are left to the largest. That keeps their order, and makes the sum exact.
void round_to_16_bits(std::vector<Influence>& influences) {
  constexpr float kOne = 65535;
  float left = kOne;
  for (Influence& each : influences) {
    each.weight = std::min(std::floor(each.weight * kOne), left);
    left -= each.weight;
  }
  for (Influence& each : influences) {
    const float step = std::min(left, 1.0F);
    left -= step;
    each.weight = (each.weight + step) / kOne;
  }
}

}  // namespace

void normalize_weights(Geometry& geometry, bool quantize) {
  const std::vector<InfluenceSet> given = take_sets(geometry.attributes);
  std::vector<InfluenceSet> sets;
  std::vector<Influence> influences;
  float largest_joint = 0;
  for (std::size_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
    influences.clear();
    for (const auto& [joints, weights] : given) {
      for (std::size_t i = 0; i < 4; ++i) {
        if (weights.at(vertex)[i] > 0) influences.push_back({joints.at(vertex)[i], weights.at(vertex)[i]});
      }
    }
    if (influences.empty()) influences.push_back({given.empty() ? 0 : given[0].joints.at(vertex)[0], 1});
    merge_and_normalize(influences);
    if (quantize) round_to_16_bits(influences);

    for (std::size_t i = 0; i < influences.size() && influences[i].weight > 0; ++i) {
      if (i / 4 == sets.size()) {
        const std::string number = std::to_string(sets.size());
        sets.push_back({Channel::of_floats("JOINTS_" + number, 4, geometry.vertex_count),
                        Channel::of_floats("WEIGHTS_" + number, 4, geometry.vertex_count)});
      }
      sets[i / 4].joints.at(vertex)[i % 4] = influences[i].joint;
      sets[i / 4].weights.at(vertex)[i % 4] = influences[i].weight;
      largest_joint = std::max(largest_joint, influences[i].joint);
    }
  }
  for (auto& [joints, weights] : sets) {
    joints.format.type = largest_joint <= 255 ? AttributeType::UInt8 : AttributeType::UInt16;
    if (quantize) weights.format = {.type = AttributeType::UInt16, .components = 4, .normalized = true};
    geometry.attributes.push_back(std::move(joints));
    geometry.attributes.push_back(std::move(weights));
  }
}

}  // namespace kiln::baker
