#include "stage/stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "clip_choice.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "failure.hpp"
#include "kiln/baker/json_writer.hpp"
#include "stage/world_bounds.hpp"

namespace kiln::view {
namespace {

// Floats have steps of a tenth of a millimetre this far from the origin.
constexpr double kOriginLeash = 1024;
constexpr float kFarthestNearPlane = 0.05F;

// However small the radius is, the camera frames and flies as if it were this many metres.
constexpr double kLeastReach = 1;

// In texels of the shadow map. Large, so that the sun seldom asks for more detail than the eye does.
constexpr float kShadowLodError = 8;

Schedule systems_with(std::function<void()> before_culling) {
  Schedule schedule = builtin_systems();
  schedule.add("viewpoints", {.phase = Phase::Derive, .after = {"bounds"}, .before = {"culling"}},
               [call = std::move(before_culling)](World&) { call(); });
  return schedule;
}

// The runtime culls for every camera that has a Viewport.
void cull_for(World& world, Entity entity, const Viewpoint& viewpoint, float lod_error) {
  const Vec2 size(viewpoint.size);
  world.set(entity, viewpoint.camera);
  world.set(entity, viewpoint.place);
  world.set(entity, Viewport{size.x, size.y, lod_error});
}

// As glTF says, a camera's scale is ignored. One that is flat has no direction.
std::optional<Viewpoint> viewpoint_of(const World& world, Entity entity, glm::ivec2 size) {
  const Camera* camera = world.get<Camera>(entity);
  const WorldTransform* place = world.get<WorldTransform>(entity);
  if (camera == nullptr || place == nullptr) return std::nullopt;
  Viewpoint viewpoint{*camera, looking_along(place->position, -glm::normalize(place->z_axis), place->y_axis), size};
  viewpoint.camera.aspect_ratio = 0;
  if (camera->projection == Projection::Perspective && camera->znear == 0) viewpoint.camera.znear = kFarthestNearPlane;
  return std::isfinite(glm::length(viewpoint.place.y_axis + place->position)) ? std::optional(viewpoint) : std::nullopt;
}

void write_point(baker::JsonWriter& json, std::string_view key, DVec3 point) {
  json.key(key).begin_array().number(point.x).number(point.y).number(point.z).end_array();
}

}  // namespace

Stage::Stage(Content content, const std::string& scene, const cli::ViewOptions& options)
    : lighting_settings{options.only_own_lights, options.shadows, options.exposure},
      lod_error(options.lod_error),
      world_({.executor = &threads_, .log = [](std::string_view text) { cli::print_warning(std::string(text)); }}),
      renderer_(world_, cli::print_warning),
      schedule_(systems_with([this] { update_viewpoints(); })),
      scene_(world_, std::move(content), scene, options, schedule_),
      eye_{.size = {options.width, options.height}},
      eye_entity_(world_.create(Unsaved{})),
      sun_entity_(world_.create(Unsaved{})) {
  world_.on_section([this](const SectionEvent&) { bounds_.reset(); });
  camera_.position = options.eye.value_or(options.look_at.value_or(scene_.middle_cell()));
  keep_origin_near(camera_.position);
  scene_.finish(camera_.position);

  if (options.clip) {
    for (const auto& [rig, clip] : cli::choose_clip(world_, *options.clip)) world_.set(rig, Animator{.clip = clip});
  }
  if (options.camera) look_through(camera_named(*options.camera));
  schedule_.run(world_, options.time);  // the built-in systems are exact for a step of any length
  place_camera(options);
  scene_.finish(camera_.position);
  advance(0, eye_.size);
}

std::vector<Entity> Stage::cameras() {
  std::vector<Entity> cameras;
  world_.each(Query().with<Camera>(), [&](Entity entity) {
    if (entity != eye_entity_ && entity != sun_entity_) cameras.push_back(entity);
  });
  std::ranges::sort(cameras, {}, [&](Entity entity) { return world_.id_of(entity); });
  return cameras;
}

Entity Stage::camera_named(std::string_view id) {
  const Entity entity = world_.find(id);
  if (world_.has<Camera>(entity)) return entity;
  std::vector<std::string_view> ids;
  for (const Entity camera : cameras()) ids.push_back(world_.id_of(camera));
  throw cli::Failure(fmt::format("no loaded entity {} has a Camera{}", cli::in_quotes(id), cli::suggestion(id, ids)));
}

// A distant backdrop must not draw the camera away from the cells.
Box Stage::bounds_to_frame() {
  const std::optional<double> radius = scene_.radius();
  return radius ? bounds_near(world_, camera_.position - world_.origin(), static_cast<float>(*radius))
                : world_bounds(world_);
}

void Stage::fit_camera_to(const Box& box) {
  const float size = glm::distance(box.min, box.max);
  camera_.lens.znear = std::min(size / 1000, kFarthestNearPlane);
  camera_.speed = std::min<double>(size, std::max<double>(scene_.radius().value_or(size), kLeastReach)) / 2;
}

void Stage::place_camera(const cli::ViewOptions& options) {
  if (options.camera && !viewpoint_of(world_, followed(), eye_.size))
    throw cli::Failure(
        fmt::format("the camera {} has a scale of zero, so it faces no direction", cli::in_quotes(*options.camera)));
  const Box box = bounds_to_frame();
  const DVec3 target = options.look_at.value_or(world_.origin() + DVec3(box.min + box.max) / 2.0);
  fit_camera_to(box);
  if (options.eye) {
    camera_.face(target - *options.eye);
  } else if (!options.camera) {
    back_away(box, target);
  }
}

void Stage::advance(float delta, glm::ivec2 size, Timeline* timeline) {
  const Timeline::Clock::time_point begin = Timeline::Clock::now();
  eye_.size = size;
  keep_origin_near(camera_.position);
  scene_.update(camera_.position);
  if (timeline != nullptr) timeline->add("streaming", begin);
  schedule_.run(world_, delta, timeline);  // what goes wrong has been logged
}

FlyCamera& Stage::fly() {
  followed_ = {};
  return camera_;
}

void Stage::frame(Entity entity) {
  const Box box = entity ? bounds_of(world_, entity) : bounds_to_frame();
  fit_camera_to(box);
  back_away(box, world_.origin() + DVec3(box.min + box.max) / 2.0);
}

void Stage::back_away(const Box& box, DVec3 target) {
  double distance = camera_.distance_to_see(box, target - world_.origin(), eye_.size);
  // From any further, what it is to see would be streamed out.
  if (scene_.radius()) distance = std::min(distance, std::max(*scene_.radius(), kLeastReach) / 2);
  fly().position = target - camera_.ahead() * distance;
}

void Stage::keep_origin_near(DVec3 position) {
  // Only cells can have been baked more precisely than floats from the centre allow.
  if (scene_.cells().empty() || glm::distance(position, world_.origin()) < kOriginLeash) return;
  world_.set_origin(position);
  bounds_.reset();
}

// Between the transforms and culling, so that a camera on something that moves is not a frame behind.
void Stage::update_viewpoints() {
  if (const std::optional<Viewpoint> seen = viewpoint_of(world_, followed(), eye_.size)) {
    eye_ = *seen;
    camera_.position = world_.origin() + DVec3(eye_.place.position);
    camera_.face(-eye_.place.z_axis);
  } else {
    eye_ = camera_.viewpoint(world_.origin(), eye_.size);
  }
  cull_for(world_, eye_entity_, eye_, lod_error);

  if (!bounds_) bounds_ = world_bounds(world_);
  lighting_ = choose_lighting(world_, eye_, *bounds_, lighting_settings);
  // What is out of sight may still cast a shadow into it.
  if (lighting_.shadow) {
    cull_for(world_, sun_entity_, *lighting_.shadow, kShadowLodError);
  } else {
    world_.remove<Viewport>(sun_entity_);
  }
}

std::string Stage::report() const {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object();
  write_point(json, "eye", camera_.position);
  write_point(json, "look_at", camera_.position + camera_.ahead() * camera_.speed);
  json.key("size").begin_array().int64(eye_.size.x).int64(eye_.size.y).end_array();
  const Entity chosen = world_.find(selected, 0);
  chosen ? json.key("selected").string(world_.id_of(chosen)) : json.key("selected").null();
  json.key("sections").uint64(scene_.streamer().progress().loaded);
  const DrawCounts counts = renderer_.counts();
  json.key("instances").uint64(counts.instances).key("draws").uint64(counts.draws);
  json.key("triangles").uint64(counts.triangles).key("meshes").uint64(counts.meshes);
  json.key("materials").uint64(counts.materials).key("textures").uint64(counts.textures);
  json.end_object();
  return text + '\n';
}

}  // namespace kiln::view
