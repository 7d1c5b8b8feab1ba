#include "model_draft.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <random>

#include "reference_pose.hpp"

namespace kiln::test {
namespace {

using JsonItems = std::vector<std::string>;

std::string json_array(const JsonItems& items) {
  return fmt::format("[{}]", fmt::join(items, ", "));
}

template <class Number>
std::string json_numbers(const Number* first, std::size_t count) {
  return fmt::format("[{}]", fmt::join(first, first + count, ", "));
}

class GltfText {
 public:
  std::string of(const ModelDraft& model, std::string_view name) {
    JsonItems nodes;
    JsonItems roots;
    JsonItems meshes;
    JsonItems clips;
    for (int index = 0; index < std::ssize(model.nodes); ++index) {
      nodes.push_back(node(model, index));
      if (model.nodes[index].parent < 0) roots.push_back(std::to_string(index));
    }
    for (const MeshDraft& draft : model.meshes) meshes.push_back(mesh(draft));
    for (const ClipDraft& draft : model.clips) clips.push_back(clip(draft));
    std::string text = fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": {}}}], "nodes": {})",
                                   json_array(roots), json_array(nodes));
    if (!meshes.empty()) text += R"(, "meshes": )" + json_array(meshes);
    if (!clips.empty()) text += R"(, "animations": )" + json_array(clips);
    if (!model.joints.empty()) text += R"(, "skins": [)" + skin(model) + ']';
    if (binary.empty()) return text + '}';
    return text +
           fmt::format(R"(, "accessors": {}, "bufferViews": {}, "buffers": [{{"uri": "{}.bin", "byteLength": {}}}]}})",
                       json_array(accessors_), json_array(views_), name, binary.size());
  }

  std::string binary;

 private:
  template <class T>
  std::size_t accessor(const std::vector<T>& values, std::string_view type, std::size_t in_each = 1,
                       int number = 5126) {
    const std::size_t size = values.size() * sizeof(T);
    accessors_.push_back(fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"}})",
                                     views_.size(), number, values.size() / in_each, type));
    views_.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", binary.size(), size));
    binary.append(reinterpret_cast<const char*>(values.data()), size);
    return accessors_.size() - 1;
  }

  static std::string node(const ModelDraft& model, int index) {
    const NodeDraft& draft = model.nodes[index];
    std::string text = fmt::format(R"({{"name": "{}", "translation": {}, "rotation": {}, "scale": {})", draft.name,
                                   json_numbers(&draft.position.x, 3), json_numbers(&draft.rotation.x, 4),
                                   json_numbers(&draft.scale.x, 3));
    JsonItems children;
    for (int other = 0; other < std::ssize(model.nodes); ++other) {
      if (model.nodes[other].parent == index) children.push_back(std::to_string(other));
    }
    if (!children.empty()) text += R"(, "children": )" + json_array(children);
    if (!draft.weights.empty()) text += R"(, "weights": )" + json_numbers(draft.weights.data(), draft.weights.size());
    if (draft.mesh >= 0) text += fmt::format(R"(, "mesh": {})", draft.mesh);
    if (draft.mesh >= 0 && !model.meshes[draft.mesh].joints.empty()) text += R"(, "skin": 0)";
    return text + '}';
  }

  std::string mesh(const MeshDraft& draft) {
    std::string text =
        fmt::format(R"({{"primitives": [{{"attributes": {{"POSITION": {})", accessor(draft.positions, "VEC3"));
    if (!draft.joints.empty()) {
      text += fmt::format(R"(, "JOINTS_0": {})", accessor(draft.joints, "VEC4", 1, 5123));
      text += fmt::format(R"(, "WEIGHTS_0": {})", accessor(draft.weights, "VEC4"));
    }
    JsonItems targets;
    for (const auto& offsets : draft.morphs)
      targets.push_back(fmt::format(R"({{"POSITION": {}}})", accessor(offsets, "VEC3")));
    return text + (targets.empty() ? "}" : R"(}, "targets": )" + json_array(targets)) + "}]}";
  }

  std::string clip(const ClipDraft& draft) {
    JsonItems channels;
    JsonItems samplers;
    for (const TrackDraft& track : draft.tracks) {
      const std::size_t width = track.path == "weights" ? 1 : track.path == "rotation" ? 4 : 3;
      const std::size_t times = accessor(track.times, "SCALAR");
      const std::size_t values = accessor(track.values, width == 1 ? "SCALAR" : fmt::format("VEC{}", width), width);
      channels.push_back(fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})", samplers.size(),
                                     track.node, track.path));
      samplers.push_back(
          fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})", times, values, track.interpolation));
    }
    return fmt::format(R"({{"name": "{}", "channels": {}, "samplers": {}}})", draft.name, json_array(channels),
                       json_array(samplers));
  }

  std::string skin(const ModelDraft& model) {
    const std::vector<glm::dmat4> worlds = reference_worlds(model.nodes);
    std::vector<glm::mat4> binds;
    binds.reserve(model.joints.size());
    for (const int joint : model.joints) binds.emplace_back(glm::inverse(worlds[joint]));
    return fmt::format(R"({{"joints": {}, "inverseBindMatrices": {}}})",
                       json_numbers(model.joints.data(), model.joints.size()), accessor(binds, "MAT4"));
  }

  JsonItems accessors_;
  JsonItems views_;
};

// The same numbers with every standard library.
class Jitter {
 public:
  float within(float reach) { return reach * (static_cast<float>(dice_() % 2001) / 1000 - 1); }
  glm::vec3 offset(float reach) { return {within(reach), within(reach), within(reach)}; }
  glm::vec4 rotation() { return glm::normalize(glm::vec4{within(1), within(1), within(1), within(1)}); }

 private:
  std::minstd_rand dice_;
};

ClipDraft wild_clip(const ModelDraft& model, int morphed, const std::string& interpolation, Jitter& jitter) {
  ClipDraft clip{interpolation};
  const auto add = [&](int node, const char* path, const std::vector<float>& times, int width, const auto& value) {
    TrackDraft& track = clip.tracks.emplace_back(TrackDraft{node, path, times, {}, interpolation});
    for (std::size_t row = 0; row < times.size() * (interpolation == "CUBICSPLINE" ? 3 : 1); ++row) {
      const auto numbers = value();
      track.values.insert(track.values.end(), &numbers[0], &numbers[0] + width);
    }
  };
  for (const int joint : model.joints) {
    add(joint, "rotation", {0, 0.5F, 0.75F, 2}, 4, [&] { return jitter.rotation(); });
    add(joint, "translation", {0.25F, joint % 2 == 0 ? 1.F : 1.5F}, 3, [&] { return jitter.offset(1); });
    if (joint % 3 == 0) add(joint, "scale", {0, 1, 1.75F}, 3, [&] { return glm::vec3(1 + jitter.within(0.2F)); });
  }
  add(morphed, "weights", {0, 1.25F, 2}, 2, [&] { return jitter.offset(1.5F); });
  return clip;
}

}  // namespace

void write_model(const TestProject& project, std::string_view name, const ModelDraft& model) {
  GltfText text;
  project.write(std::string(name) + ".gltf", text.of(model, name));
  project.write(std::string(name) + ".bin", text.binary);
}

MeshDraft triangle_mesh() {
  return {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
}

MeshDraft rippled_mesh() {
  constexpr int kCells = 12;
  MeshDraft mesh;
  for (int cell = 0; cell < kCells * kCells; ++cell) {
    for (const int corner : {0, 1, 3, 0, 3, 2}) {
      const glm::vec2 at = glm::vec2(cell % kCells + corner % 2, cell / kCells + corner / 2) * (2.F / kCells) - 1.F;
      mesh.positions.emplace_back(at.x, at.y, 0.4F * std::sin(3 * at.x) * std::cos(2 * at.y));
    }
  }
  return mesh;
}

ModelDraft puppet_model() {
  ModelDraft model{
      {{"Rig"},
       {.name = "body", .parent = 0, .position = {3, 0, 1}, .scale = {2, 1, 0.5}, .mesh = 0, .weights = {0.25, 0}},
       {"hips", 0, {0, 1, 0}},
       {"spine", 2, {0, 0.5, 0}, {0, 0.6, 0, 0.8}, {1.25, 1.25, 1.25}},
       {"arm", 3, {0.5, 0.25, 0}},
       {"hand", 4, {0.5, 0, 0}, {0.8, 0, 0, 0.6}},
       {"finger", 5, {0.125, 0, 0}},
       {"head", 3, {0, 0.5, 0}},
       {.name = "hat", .parent = 7, .position = {0, 0.25, 0}, .mesh = 1}}};
  for (int part = 0; part < 5; ++part)
    model.nodes.push_back({fmt::format("tail{}", part), part == 0 ? 2 : 8 + part, {0, 0, -0.25}});
  model.joints = {7, 2, 3, 4, 5, 6, 13, 12, 11, 10, 9};

  Jitter jitter;
  MeshDraft body{.morphs = {{}, {}}};
  for (std::uint16_t vertex = 0; vertex < 33; ++vertex) {
    const float share = vertex % 2 == 0 ? 1 : 0.625F;
    body.positions.push_back(jitter.offset(1));
    body.joints.push_back(
        {static_cast<std::uint16_t>(vertex % 11), static_cast<std::uint16_t>((vertex + 4) % 11), 0, 0});
    body.weights.emplace_back(share, 1 - share, 0, 0);
    for (auto& offsets : body.morphs) offsets.push_back(jitter.offset(0.5F));
  }
  model.meshes = {body, triangle_mesh()};
  for (const char* kind : {"STEP", "LINEAR", "CUBICSPLINE"}) model.clips.push_back(wild_clip(model, 1, kind, jitter));
  return model;
}

}  // namespace kiln::test
