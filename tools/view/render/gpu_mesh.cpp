#include "render/gpu_mesh.hpp"

#include <optional>
#include <string>

#include "render/bindings.hpp"

namespace kiln::view {
namespace {

// In the order of kiln::Topology and of kiln::AttributeType.
constexpr GLenum kDrawModes[] = {GL_POINTS, GL_LINES, GL_TRIANGLES};
constexpr GLenum kAttributeTypes[] = {GL_BYTE,           GL_UNSIGNED_BYTE, GL_SHORT,
                                      GL_UNSIGNED_SHORT, GL_UNSIGNED_INT,  GL_FLOAT};

// What one morph target does to one attribute, as in shaders/mesh.vert.
struct MorphTarget {
  std::uint32_t input;
  std::uint32_t weight;
  std::uint32_t first_offset;
  std::uint32_t components;
};

// Nothing for an attribute that the shaders do not read.
std::optional<unsigned> input_for(std::string_view semantic) {
  if (semantic == "POSITION") return kPositionInput;
  if (semantic == "NORMAL") return kNormalInput;
  if (semantic == "TANGENT") return kTangentInput;
  if (semantic == "COLOR_0") return kColorInput;
  for (unsigned set = 0; set < kUvSets; ++set) {
    if (semantic == "TEXCOORD_" + std::to_string(set)) return kUvInputs + set;
  }
  for (unsigned set = 0; set < kJointSets; ++set) {
    if (semantic == "JOINTS_" + std::to_string(set)) return kJointInputs + set;
    if (semantic == "WEIGHTS_" + std::to_string(set)) return kWeightInputs + set;
  }
  return std::nullopt;
}

}  // namespace

GpuPrimitive::GpuPrimitive(Mesh mesh, MeshPrimitive primitive)
    : mode_(kDrawModes[static_cast<int>(primitive.topology())]),
      has_wide_indices_(primitive.index_type() == IndexType::UInt32),
      lods_(primitive.lods().begin(), primitive.lods().end()),
      position_offset_(mesh.position_offset()),
      position_scale_(mesh.position_scale()) {
  upload(vertices_, primitive.vertices(), GL_STATIC_DRAW);
  upload(indices_, primitive.indices(), GL_STATIC_DRAW);
  bind_attributes(primitive);
  upload_morphs(primitive);
}

void GpuPrimitive::bind_attributes(MeshPrimitive primitive) const {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  for (const VertexAttribute attribute : primitive.attributes()) {
    const std::optional<unsigned> input = input_for(attribute.semantic());
    if (!input) continue;
    const VertexStream stream = primitive.streams()[attribute.stream()];
    glBindVertexBuffer(attribute.stream(), vertices_, stream.offset, static_cast<GLsizei>(stream.stride));
    glVertexAttribBinding(*input, attribute.stream());
    glVertexAttribFormat(*input, attribute.components(), kAttributeTypes[static_cast<int>(attribute.type())],
                         attribute.normalized(), attribute.offset());
    glEnableVertexAttribArray(*input);
  }
  glBindVertexArray(0);
}

void GpuPrimitive::upload_morphs(MeshPrimitive primitive) {
  std::vector<MorphTarget> targets;
  std::vector<float> offsets;
  for (const MorphedAttribute morph : primitive.morphs()) {
    const std::optional<unsigned> input = input_for(morph.semantic());
    if (!input || *input >= kJointInputs) continue;
    auto first = static_cast<std::uint32_t>(offsets.size());
    for (const std::uint32_t target : morph.targets()) {
      targets.push_back({*input, target, first, morph.components()});
      first += primitive.vertex_count() * morph.components();
    }
    offsets.insert(offsets.end(), morph.offsets().begin(), morph.offsets().end());
  }
  morph_target_count_ = static_cast<GLuint>(targets.size());
  upload<MorphTarget>(morph_targets_, targets, GL_STATIC_DRAW);
  upload<float>(morph_offsets_, offsets, GL_STATIC_DRAW);
}

void GpuPrimitive::draw(std::size_t lod, std::uint32_t instances) const {
  glBindVertexArray(layout_);
  glUniform3fv(kPositionOffsetUniform, 1, &position_offset_.x);
  glUniform3fv(kPositionScaleUniform, 1, &position_scale_.x);
  glUniform1ui(kMorphTargetCountUniform, morph_target_count_);
  if (morph_target_count_ != 0) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, kMorphTargetBlock, morph_targets_);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, kMorphOffsetBlock, morph_offsets_);
  }
  const IndexRange indices = range(lod);
  glDrawElementsInstanced(
      mode_, static_cast<GLsizei>(indices.count), has_wide_indices_ ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT,
      buffer_offset(std::size_t{indices.first} * (has_wide_indices_ ? 4 : 2)), static_cast<GLsizei>(instances));
}

GpuMesh::GpuMesh(Mesh mesh, std::uint64_t sort_key)
    : key(sort_key), rest_weights(mesh.morph_weights().begin(), mesh.morph_weights().end()) {
  for (const MeshPrimitive primitive : mesh.primitives()) primitives.emplace_back(mesh, primitive);
  if (!mesh.joint_bounds().empty()) joints_needed = std::uint64_t{mesh.joint_bounds().back().joint} + 1;
}

void set_missing_attributes() {
  glVertexAttrib4f(kColorInput, 1, 1, 1, 1);
  for (unsigned set = 0; set < kJointSets; ++set) glVertexAttrib4f(kWeightInputs + set, 0, 0, 0, 0);
}

}  // namespace kiln::view
