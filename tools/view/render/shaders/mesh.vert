// Dequantises, morphs, skins and places a vertex, in that order.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 uv[4];
layout(location = 8) in vec4 joint_indices[2];
layout(location = 10) in vec4 joint_weights[2];

struct MorphTarget {
  uint input_location;
  uint weight;
  uint first_offset;
  uint components;
};

layout(std140, binding = 0) uniform Pass { mat4 to_clip; };
layout(std430, binding = 0) readonly buffer Instances { Instance instances[]; };
layout(std430, binding = 1) readonly buffer Order { uint order[]; };
layout(std430, binding = 2) readonly buffer Joints { mat3x4 joints[]; };
layout(std430, binding = 3) readonly buffer MorphWeights { float morph_weights[]; };
layout(std430, binding = 4) readonly buffer MorphTargets { MorphTarget morph_targets[]; };
layout(std430, binding = 5) readonly buffer MorphOffsets { float morph_offsets[]; };

layout(location = 0) uniform uint first_in_order;
layout(location = 1) uniform vec3 position_offset;
layout(location = 2) uniform vec3 position_scale;
layout(location = 3) uniform uint morph_target_count;

out Corner corner;
flat out Owner owner;

void morph(inout Corner vertex, uint first_weight) {
  for (uint index = 0; index < morph_target_count; ++index) {
    MorphTarget target = morph_targets[index];
    float weight = morph_weights[first_weight + target.weight];
    if (weight == 0) continue;
    uint at = target.first_offset + gl_VertexID * target.components;
    vec4 offset = weight * vec4(morph_offsets[at], morph_offsets[at + 1],
                                target.components > 2 ? morph_offsets[at + 2] : 0,
                                target.components > 3 ? morph_offsets[at + 3] : 0);
    switch (target.input_location) {
      case 0: vertex.position += offset.xyz; break;
      case 1: vertex.normal += offset.xyz; break;
      case 2: vertex.tangent.xyz += offset.xyz; break;
      case 3: vertex.color += offset; break;
      case 4: vertex.uv01.xy += offset.xy; break;
      case 5: vertex.uv01.zw += offset.xy; break;
      case 6: vertex.uv23.xy += offset.xy; break;
      case 7: vertex.uv23.zw += offset.xy; break;
    }
  }
}

mat3x4 skin(Instance instance) {
  mat3x4 sum = mat3x4(0);
  float total = 0;
  for (int set = 0; set < 2; ++set) {
    for (int place = 0; place < 4; ++place) {
      float weight = joint_weights[set][place];
      uint joint = min(uint(joint_indices[set][place]), instance.joint_count - 1);
      if (weight > 0) sum += weight * joints[instance.first_joint + joint];
      total += weight;
    }
  }
  // The total is short of 1 where a vertex has more joints than are read.
  return total > 0 ? sum / total : joints[instance.first_joint];
}

vec3 unit_or_zero(vec3 direction) {
  return dot(direction, direction) > 0 ? normalize(direction) : vec3(0);
}

void main() {
  uint number = order[first_in_order + gl_InstanceID];
  Instance instance = instances[number];
  Corner vertex = Corner(position_offset + position_scale * position, normal, tangent, color, vec4(uv[0], uv[1]),
                         vec4(uv[2], uv[3]));
  if (kMorphs) morph(vertex, instance.first_morph_weight);

  mat3x4 place = instance.place;
  if (kSkins) place = skin(instance);
  mat3 axes = transpose(mat3(place));
  axes /= max(length(axes[0]), max(length(axes[1]), length(axes[2])));  // so that no product below underflows
  // The inverse's transpose but for its scale, which a flat transform has too.
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(axes[0], cofactors[0]) < 0 ? -1 : 1;

  vertex.position = vec4(vertex.position, 1) * place;
  vertex.normal = unit_or_zero(cofactors * vertex.normal * handedness);
  vertex.tangent = vec4(unit_or_zero(axes * vertex.tangent.xyz), vertex.tangent.w * handedness);
  corner = vertex;
  owner = Owner(instance.tint, number, instance.is_selected);
  gl_Position = to_clip * vec4(vertex.position, 1);
}
