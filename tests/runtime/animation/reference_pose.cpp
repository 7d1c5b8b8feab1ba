#include "reference_pose.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace kiln::test {
namespace {

glm::dvec4 along_arc(const glm::dvec4& from, const glm::dvec4& to, double t) {
  const double cosine = glm::dot(from, to);
  const double angle = std::acos(std::min(std::abs(cosine), 1.0));
  const glm::dvec4 nearer = cosine < 0 ? -to : to;
  if (angle < 1e-6) return glm::mix(from, nearer, t);
  return (std::sin(angle * (1 - t)) * from + std::sin(angle * t) * nearer) / std::sin(angle);
}

// Of up to four numbers.
glm::dvec4 value_at(const TrackDraft& track, double time) {
  const std::size_t rows = track.interpolation == "CUBICSPLINE" ? 3 : 1;
  const std::size_t width = track.values.size() / track.times.size() / rows;
  const auto row = [&](std::size_t index) {
    glm::dvec4 numbers(0);
    std::copy_n(&track.values[index * width], width, &numbers.x);
    return numbers;
  };
  std::size_t key = 0;
  while (key + 1 < track.times.size() && track.times[key + 1] <= time) ++key;
  const glm::dvec4 value = row(key * rows + rows / 2);
  if (time <= track.times[key] || key + 1 == track.times.size() || track.interpolation == "STEP") return value;

  const double span = double{track.times[key + 1]} - track.times[key];
  const double t = (time - track.times[key]) / span;
  if (rows == 1) return track.path == "rotation" ? along_arc(value, row(key + 1), t) : glm::mix(value, row(key + 1), t);
  // The same curve as a Bezier one, by repeated mixing.
  const glm::dvec4 next = row(3 * key + 4);
  glm::dvec4 points[] = {value, value + row(3 * key + 2) * span / 3.0, next - row(3 * key + 3) * span / 3.0, next};
  for (int left = 3; left > 0; --left) {
    for (int at = 0; at < left; ++at) points[at] = glm::mix(points[at], points[at + 1], t);
  }
  return points[0];
}

}  // namespace

ReferencePose reference_pose(ReferencePose rest, const ClipDraft& clip, double time) {
  for (const TrackDraft& track : clip.tracks) {
    const glm::dvec4 value = value_at(track, time);
    NodeDraft& node = rest[track.node];
    if (track.path == "translation") node.position = value;
    if (track.path == "rotation") node.rotation = glm::normalize(value);
    if (track.path == "scale") node.scale = value;
    if (track.path == "weights") std::copy_n(&value.x, node.weights.size(), node.weights.begin());
  }
  return rest;
}

ReferencePose reference_blend(const ReferencePose& from, ReferencePose to, double weight) {
  for (std::size_t node = 0; node < to.size(); ++node) {
    to[node].position = glm::mix(from[node].position, to[node].position, weight);
    to[node].rotation = along_arc(from[node].rotation, to[node].rotation, weight);
    to[node].scale = glm::mix(from[node].scale, to[node].scale, weight);
    for (std::size_t i = 0; i < to[node].weights.size(); ++i)
      to[node].weights[i] = std::lerp(from[node].weights[i], to[node].weights[i], weight);
  }
  return to;
}

std::vector<glm::dmat4> reference_worlds(const ReferencePose& pose, const glm::dmat4& place) {
  std::vector<glm::dmat4> worlds;
  for (const NodeDraft& node : pose) {
    const glm::dquat turn(node.rotation.w, node.rotation.x, node.rotation.y, node.rotation.z);
    const glm::dmat4 moved = glm::translate(node.parent < 0 ? place : worlds[node.parent], node.position);
    worlds.push_back(glm::scale(moved * glm::mat4_cast(turn), node.scale));
  }
  return worlds;
}

std::vector<glm::dmat4> reference_joints(const ModelDraft& model, const std::vector<glm::dmat4>& worlds) {
  const std::vector<glm::dmat4> bound = reference_worlds(model.nodes);
  std::vector<glm::dmat4> joints;
  joints.reserve(model.joints.size());
  for (const int node : model.joints) joints.push_back(worlds[node] * glm::inverse(bound[node]));
  return joints;
}

std::vector<glm::dvec3> reference_vertices(const ModelDraft& model, const ReferencePose& pose, int node,
                                           const glm::dmat4& place) {
  const std::vector<glm::dmat4> worlds = reference_worlds(pose, place);
  const std::vector<glm::dmat4> joints = reference_joints(model, worlds);
  const MeshDraft& mesh = model.meshes[pose[node].mesh];
  std::vector<glm::dvec3> vertices;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    glm::dvec3 morphed = mesh.positions[vertex];
    for (std::size_t morph = 0; morph < mesh.morphs.size(); ++morph)
      morphed += glm::dvec3(mesh.morphs[morph][vertex]) * pose[node].weights[morph];
    glm::dmat4 matrix = mesh.joints.empty() ? worlds[node] : glm::dmat4(0);
    for (int at = 0; at < 4 && !mesh.joints.empty(); ++at)
      matrix += joints[mesh.joints[vertex][at]] * double{mesh.weights[vertex][at]};
    vertices.emplace_back(matrix * glm::dvec4(morphed, 1));
  }
  return vertices;
}

}  // namespace kiln::test
