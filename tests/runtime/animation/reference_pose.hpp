// Poses and vertices as the glTF specification defines them, in double precision, with none of Kiln's code.
#pragma once

#include <glm/mat4x4.hpp>
#include <vector>

#include "model_draft.hpp"

namespace kiln::test {

using ReferencePose = std::vector<NodeDraft>;

ReferencePose reference_pose(ReferencePose rest, const ClipDraft& clip, double time);
ReferencePose reference_blend(const ReferencePose& from, ReferencePose to, double weight);

std::vector<glm::dmat4> reference_worlds(const ReferencePose& pose, const glm::dmat4& place = glm::dmat4(1));
std::vector<glm::dmat4> reference_joints(const ModelDraft& model, const std::vector<glm::dmat4>& worlds);

// Of one node's mesh, in the world.
std::vector<glm::dvec3> reference_vertices(const ModelDraft& model, const ReferencePose& pose, int node,
                                           const glm::dmat4& place);

}  // namespace kiln::test
