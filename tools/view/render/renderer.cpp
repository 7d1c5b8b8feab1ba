#include "render/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "render/bindings.hpp"

namespace kiln::view {
namespace {

constexpr Vec3 kBackground{0.0423F, 0.0545F, 0.0802F};
constexpr float kPointSize = 3;

// These two are laid out as in shaders/shade.frag.
struct LightBlock {
  Vec3 position;
  float range;
  Vec3 direction;
  float cone_scale;
  Vec3 color;
  float cone_offset;
  std::array<std::uint32_t, 4> type;
};

struct LightingBlock {
  glm::mat4 to_shadow;
  Vec3 flat_view;  // towards an orthographic camera; zero for a perspective one
  float shadow_texel;
  float sky;
  float exposure;
  std::array<std::uint32_t, 2> light_count;
  std::array<LightBlock, kMostLights> lights;
};

LightBlock block_of(const PlacedLight& placed, Vec3 eye) {
  const Light& light = placed.light;
  const float outer = std::cos(light.outer_cone_angle);
  const float cone_scale = 1 / std::max(0.001F, std::cos(light.inner_cone_angle) - outer);
  return {placed.position - eye,
          light.range,
          placed.direction,
          cone_scale,
          light.color * light.intensity,
          -outer * cone_scale,
          {static_cast<std::uint32_t>(light.type)}};
}

template <class T>
void stream_to(GLenum target, unsigned binding, const GlBuffer& buffer, std::span<const T> values) {
  upload(buffer, values, GL_STREAM_DRAW);
  glBindBufferBase(target, binding, buffer);
}

// Stretches one pixel over the whole of clip space.
glm::mat4 zoom_to(glm::ivec2 pixel, glm::ivec2 size) {
  glm::mat4 zoom(1);
  zoom[0][0] = static_cast<float>(size.x);
  zoom[1][1] = static_cast<float>(size.y);
  zoom[3][0] = static_cast<float>(size.x - 2 * pixel.x - 1);
  zoom[3][1] = static_cast<float>(2 * pixel.y + 1 - size.y);
  return zoom;
}

}  // namespace

Renderer::Renderer(World& world, std::function<void(std::string)> warn)
    : world_(world), assets_(world, std::move(warn)) {
  if (!epoxy_has_gl_extension("GL_ARB_clip_control"))
    throw std::runtime_error("the graphics driver lacks GL_ARB_clip_control");
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glPointSize(kPointSize);
}

const Picture& Renderer::draw(const Viewpoint& eye, const Lighting& lighting, Entity selected) {
  eye_ = eye;
  const Vec3 centre = eye.place.position;
  list_.gather(world_, assets_, centre, selected);
  upload_draw_list();
  upload_lighting(lighting);

  if (lighting.shadow) {
    shadow_map_.begin(lighting.shadow->size);
    run(Pass::Shadow, clip_matrix(*lighting.shadow, centre));
    shadow_map_.bind(kShadowUnit);
  }
  picture_.begin(eye.size, kBackground);
  run(Pass::Color, clip_matrix(eye, centre));
  picture_.resolve();
  return picture_;
}

Entity Renderer::pick(glm::ivec2 pixel) {
  pick_target_.begin();
  run(Pass::Pick, zoom_to(pixel, eye_.size) * clip_matrix(eye_, eye_.place.position));
  const std::uint32_t number = pick_target_.read();
  return number != 0 && number <= list_.entities.size() ? list_.entities[number - 1] : Entity();
}

DrawCounts Renderer::counts() const {
  return {.instances = list_.instances.size(),
          .draws = list_.draws.size(),
          .triangles = list_.triangles,
          .meshes = assets_.meshes().distinct(),
          .materials = assets_.materials().distinct(),
          .textures = assets_.textures().distinct()};
}

void Renderer::upload_draw_list() const {
  stream_to<InstanceData>(GL_SHADER_STORAGE_BUFFER, kInstanceBlock, instances_, list_.instances);
  stream_to<std::uint32_t>(GL_SHADER_STORAGE_BUFFER, kOrderBlock, order_, list_.order);
  stream_to<MatrixRows>(GL_SHADER_STORAGE_BUFFER, kJointBlock, joints_, list_.joints);
  stream_to<float>(GL_SHADER_STORAGE_BUFFER, kMorphWeightBlock, morph_weights_, list_.morph_weights);
}

void Renderer::upload_lighting(const Lighting& lighting) const {
  const Vec3 centre = eye_.place.position;
  LightingBlock block{.flat_view = eye_.camera.projection == Projection::Orthographic ? eye_.place.z_axis : Vec3(0),
                      .sky = lighting.sky,
                      .exposure = lighting.exposure,
                      .light_count = {static_cast<std::uint32_t>(lighting.lights.size())}};
  std::ranges::transform(lighting.lights, block.lights.begin(),
                         [&](const PlacedLight& placed) { return block_of(placed, centre); });
  if (lighting.shadow) {
    block.to_shadow = clip_matrix(*lighting.shadow, centre);
    block.shadow_texel = 2 * lighting.shadow->camera.ymag / static_cast<float>(lighting.shadow->size.y);
  }
  stream_to<LightingBlock>(GL_UNIFORM_BUFFER, kLightingBlock, lighting_block_, {&block, 1});
}

void Renderer::run(Pass pass, const glm::mat4& to_clip) {
  stream_to<glm::mat4>(GL_UNIFORM_BUFFER, kPassBlock, pass_block_, {&to_clip, 1});
  set_missing_attributes();
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GEQUAL);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

  const GpuMaterial* bound = nullptr;
  MaterialFeatures material;
  for (const auto& [state, first, count] : list_.draws) {
    if (pass == Pass::Shadow && (state.is_blended || !state.primitive->has_triangles())) continue;
    if (std::exchange(bound, state.material) != state.material)
      material = state.material->bind([&](Asset image) { return assets_.textures().find(image); });
    shaders_.program_for({pass == Pass::Color, state.primitive->has_morphs(), state.is_skinned, material}).use();
    if (pass == Pass::Shadow) glDisable(GL_CULL_FACE);  // a surface stops light from either side
    const bool blends = state.is_blended && pass == Pass::Color;
    blends ? glEnable(GL_BLEND) : glDisable(GL_BLEND);
    glDepthMask(!blends);
    // A mirrored transform flips the winding, so culling must too.
    glFrontFace(state.is_mirrored ? GL_CW : GL_CCW);
    glUniform1ui(kFirstInOrderUniform, first);
    state.primitive->draw(state.lod, count);
  }
}

}  // namespace kiln::view
