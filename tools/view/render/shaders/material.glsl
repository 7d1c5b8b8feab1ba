// Reads the bound material at a fragment.

in Corner corner;
flat in Owner owner;

const int kBaseColor = 0, kMetallicRoughness = 1, kNormal = 2, kOcclusion = 3, kEmissive = 4;

struct Slot {
  vec3 to_u;
  uint uv_set;
  vec3 to_v;
  float strength;
};

layout(std140, binding = 2) uniform Material {
  vec4 base_color;
  vec3 emissive;
  float alpha_cutoff;
  vec3 specular;
  float metallic;
  float roughness;
  bool is_blended;
  Slot slots[5];
} material;

layout(binding = 0) uniform sampler2D textures[5];

bool is_bound(int slot) {
  return (kBoundSlots >> slot & 1) != 0;
}

// White where there is no texture. Each slot has its own set of coordinates, and its own transform of them.
vec4 read_slot(int slot, sampler2D image) {
  if (!is_bound(slot)) return vec4(1);
  uint set = material.slots[slot].uv_set;
  vec4 pair = set < 2 ? corner.uv01 : corner.uv23;
  vec3 uv = vec3(set % 2 == 0 ? pair.xy : pair.zw, 1);
  return texture(image, vec2(dot(material.slots[slot].to_u, uv), dot(material.slots[slot].to_v, uv)));
}

vec4 base_color() {
  return material.base_color * corner.color * read_slot(kBaseColor, textures[kBaseColor]);
}

bool is_masked_out(float alpha) {
  return kIsMasked && alpha < material.alpha_cutoff;
}
