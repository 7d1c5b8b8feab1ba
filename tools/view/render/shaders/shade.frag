// glTF's metallic-roughness model, under punctual lights and a plain sky. It writes linear light.

const float kPi = 3.14159265;
const uint kSpot = 1, kDirectional = 2;
const vec3 kSkyColor = vec3(0.36, 0.42, 0.54), kGroundColor = vec3(0.22, 0.19, 0.16);
const vec3 kSelectionColor = vec3(1, 0.35, 0.02);

struct Light {
  vec3 position;
  float range;
  vec3 direction;
  float cone_scale;
  vec3 color;
  float cone_offset;
  uint type;
};

layout(std140, binding = 1) uniform Lighting {
  mat4 to_shadow;
  vec3 flat_view;
  float shadow_texel;  // in metres; zero for no shadows
  float sky;
  float exposure;
  uint light_count;
  Light lights[32];
};

layout(binding = 5) uniform sampler2DShadow shadow_map;

out vec4 result;

struct Surface {
  vec3 diffuse;
  vec3 reflectance;  // head on
  float roughness;
  vec3 normal;
  vec3 to_eye;
};

float squared(float value) {
  return value * value;
}

// Schlick's weight of the reflection at a glancing angle.
float glancing(float cosine) {
  float rest = clamp(1 - cosine, 0, 1);
  return rest * squared(squared(rest));
}

vec3 mapped_normal(vec3 normal) {
  if (!is_bound(kNormal)) return normal;
  vec3 bump = read_slot(kNormal, textures[kNormal]).xyz * 2 - 1;
  if (kRebuildsZ) bump.z = sqrt(max(0, 1 - dot(bump.xy, bump.xy)));
  bump.xy *= material.slots[kNormal].strength;
  vec3 tangent = corner.tangent.xyz - normal * dot(normal, corner.tangent.xyz);
  if (dot(tangent, tangent) == 0) return normal;
  tangent = normalize(tangent);
  return normalize(mat3(tangent, cross(normal, tangent) * corner.tangent.w, normal) * bump);
}

Surface surface_of(vec3 color, vec3 normal) {
  vec4 texel = read_slot(kMetallicRoughness, textures[kMetallicRoughness]);
  vec3 to_eye = flat_view == vec3(0) ? normalize(-corner.position) : flat_view;
  if (kIsGlossy) {
    return Surface(color, material.specular * texel.rgb, 1 - (1 - material.roughness) * texel.a, normal, to_eye);
  }
  float metallic = material.metallic * texel.b;
  return Surface(color * (1 - metallic), mix(vec3(0.04), color, metallic), material.roughness * texel.g, normal,
                 to_eye);
}

// The share of a light's lux that leaves towards the eye: Lambert under GGX, with Smith's masking and Schlick's Fresnel.
vec3 reflected(Surface surface, vec3 to_light) {
  float lit = dot(surface.normal, to_light);
  if (lit <= 0) return vec3(0);
  float seen = abs(dot(surface.normal, surface.to_eye));
  vec3 halfway = normalize(to_light + surface.to_eye);
  float aligned = dot(surface.normal, halfway);
  float spread = squared(squared(max(surface.roughness, 0.05)));
  float peak = aligned * aligned * (spread - 1) + 1;
  float facets = spread / (kPi * peak * peak);
  float unmasked = 0.5 / (lit * sqrt(mix(seen * seen, 1, spread)) + seen * sqrt(mix(lit * lit, 1, spread)));
  vec3 fresnel = mix(surface.reflectance, vec3(1), glancing(dot(surface.to_eye, halfway)));
  return lit * mix(surface.diffuse / kPi, vec3(facets * unmasked), fresnel);
}

vec3 from_light(Surface surface, Light light) {
  vec3 to_light = -light.direction;
  float share = 1;
  if (light.type != kDirectional) {
    float away = distance(light.position, corner.position);
    to_light = (light.position - corner.position) / away;
    share = 1 / squared(away);
    if (light.range > 0) share *= max(0, 1 - squared(squared(away / light.range)));
  }
  if (light.type == kSpot) {
    share *= squared(clamp(dot(light.direction, -to_light) * light.cone_scale + light.cone_offset, 0, 1));
  }
  return share > 0 ? light.color * share * reflected(surface, to_light) : vec3(0);
}

// Looking from a little above the surface keeps it from shading itself.
float unshadowed(vec3 normal) {
  if (shadow_texel == 0) return 1;
  vec3 at = (to_shadow * vec4(corner.position + (normal * 2.2 - lights[0].direction) * shadow_texel, 1)).xyz;
  float fade = smoothstep(0.9, 1, max(abs(at.x), abs(at.y)));
  if (fade == 1 || at.z < 0) return 1;
  vec2 texel = 1.0 / textureSize(shadow_map, 0);
  float light = 0;
  for (int tap = 0; tap < 4; ++tap) {
    vec2 offset = (vec2(tap % 2, tap / 2) - 0.5) * 1.4 * texel;
    light += textureLod(shadow_map, vec3(at.xy / 2 + 0.5 + offset, at.z), 0) / 4;
  }
  return mix(light, 1, fade);
}

// The sky above and the ground below, with a horizon that is the softer the rougher the surface.
vec3 sky_towards(vec3 direction, float roughness) {
  float softness = mix(0.05, 1, roughness);
  return mix(kGroundColor, kSkyColor, smoothstep(-softness, softness, direction.y));
}

vec3 from_sky(Surface surface) {
  float grazing = glancing(abs(dot(surface.normal, surface.to_eye)));
  vec3 fresnel = mix(surface.reflectance, max(surface.reflectance, 1 - surface.roughness), grazing);
  vec3 mirrored = sky_towards(reflect(-surface.to_eye, surface.normal), surface.roughness);
  float occlusion = mix(1, read_slot(kOcclusion, textures[kOcclusion]).r, material.slots[kOcclusion].strength);
  return sky * occlusion * mix(surface.diffuse * sky_towards(surface.normal, 1), mirrored, fresnel);
}

// Leaves colours alone up to the knee, and then brings them smoothly towards white.
vec3 compressed(vec3 light) {
  const float kKnee = 0.8;
  vec3 over = max(light - kKnee, 0);
  return min(light, kKnee) + (1 - kKnee) * over / (over + 1 - kKnee);
}

vec3 shaded(vec3 color) {
  vec3 emitted = material.emissive * read_slot(kEmissive, textures[kEmissive]).rgb;
  if (corner.normal == vec3(0)) return color + emitted;  // points and lines, as glTF suggests
  float side = gl_FrontFacing ? 1 : -1;
  vec3 normal = normalize(corner.normal);
  Surface surface = surface_of(color, mapped_normal(normal) * side);
  vec3 light = emitted + from_sky(surface);
  float first_share = unshadowed(normal * side);
  for (uint index = 0; index < light_count; ++index) {
    light += from_light(surface, lights[index]) * (index == 0 ? first_share : 1);
  }
  return compressed(light * exposure);
}

void main() {
  vec4 base = base_color();
  vec3 color = base.rgb * owner.tint.rgb;
  if (!kIsUnlit) color = shaded(color);
  // Only now, since choosing a mip level takes the neighbouring fragments.
  if (is_masked_out(base.a)) discard;
  if (owner.is_selected != 0) color = mix(color, kSelectionColor, 0.4);
  result = vec4(color, (material.is_blended ? base.a : 1) * owner.tint.a);
}
