// The numbers by which C++ and the shaders name the same things. The shaders have them in their layout qualifiers.
#pragma once

namespace kiln::view {

inline constexpr unsigned kUvSets = 4;
inline constexpr unsigned kJointSets = 2;  // weights are baked largest first, so these are the eight that matter most

enum VertexInput : unsigned {
  kPositionInput,
  kNormalInput,
  kTangentInput,
  kColorInput,
  kUvInputs,
  kJointInputs = kUvInputs + kUvSets,
  kWeightInputs = kJointInputs + kJointSets,
};

enum UniformBlock : unsigned { kPassBlock, kLightingBlock, kMaterialBlock };

enum StorageBlock : unsigned {
  kInstanceBlock,
  kOrderBlock,
  kJointBlock,
  kMorphWeightBlock,
  kMorphTargetBlock,
  kMorphOffsetBlock,
};

enum UniformLocation : int {
  kFirstInOrderUniform,
  kPositionOffsetUniform,
  kPositionScaleUniform,
  kMorphTargetCountUniform,
};

enum TextureUnit : unsigned {
  kBaseColorUnit,
  kMetallicRoughnessUnit,
  kNormalUnit,
  kOcclusionUnit,
  kEmissiveUnit,
  kMaterialUnits,
  kShadowUnit = kMaterialUnits,
};

}  // namespace kiln::view
