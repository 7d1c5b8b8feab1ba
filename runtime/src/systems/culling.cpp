#include "systems/culling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "kiln/meshes.hpp"
#include "kiln/transform.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {
namespace {

constexpr float kUnseen = std::numeric_limits<float>::infinity();

// Lambert's continued fraction, for up to a right angle. The C library's tangent varies by CPU.
float tangent(double angle) {
  double rest = 0;
  for (int odd = 21; odd >= 3; odd -= 2) rest = angle * angle / (odd - rest);
  return static_cast<float>(angle / (1 - rest));
}

// As glTF says, the camera's scale is ignored.
Frustum frustum_of(const Viewport& viewport, const Camera& camera, const WorldTransform& world) {
  const Vec3 ahead = -glm::normalize(world.z_axis);
  const Vec3 right = glm::normalize(glm::cross(ahead, world.y_axis));
  const Vec3 up = glm::cross(right, ahead);
  const float aspect = camera.aspect_ratio > 0 ? camera.aspect_ratio : viewport.width / viewport.height;
  const bool is_flat = camera.projection == Projection::Orthographic;
  // Half the height is `base + slope * depth`.
  const float base = is_flat ? std::abs(camera.ymag) : 0;
  const float slope = is_flat ? 0 : tangent(std::min(camera.yfov / 2.0, 1.5707));
  const float share = 2 * viewport.lod_error / viewport.height;
  return {.eye = world.position,
          .planes = {Vec4(ahead * slope + up, base), Vec4(ahead * slope - up, base),
                     Vec4(ahead * slope * aspect + right, base * aspect),
                     Vec4(ahead * slope * aspect - right, base * aspect), Vec4(ahead, -camera.znear),
                     camera.zfar > 0 ? Vec4(-ahead, camera.zfar) : Vec4(0)},
          .error_at_eye = base * share,
          .error_per_metre = slope * share};
}

// Rows are sorted by mesh, so most have that of the one before.
class LodChooser {
 public:
  explicit LodChooser(const World& world) : world_(world) {}

  std::uint8_t choose(Asset mesh, float allowed_error) {
    if (mesh != mesh_) errors_ = world_.blob<Mesh>(mesh_ = mesh).lod_errors();
    std::size_t lod = 0;
    while (lod + 1 < errors_.size() && errors_[lod + 1] < allowed_error) ++lod;
    return static_cast<std::uint8_t>(lod);
  }

 private:
  const World& world_;
  Asset mesh_;
  std::span<const float> errors_;
};

// The InView switches of a run of rows. One thread has the whole chunk.
class Switches {
 public:
  Switches(Store& store, Entity first) {
    const Place place = store.entities().find(first);
    words_ = reinterpret_cast<std::uint64_t*>(
        place.chunk->write(store.find(place.chunk->archetype(), layout_of<InView>()), kBits));
    first_ = place.row;
  }

  void set(std::size_t row, bool enabled) const {
    if (words_ == nullptr) return;
    const std::size_t bit = (first_ + row) % 64;
    std::uint64_t& word = words_[(first_ + row) / 64];
    word = (word & ~(std::uint64_t{1} << bit)) | std::uint64_t{enabled} << bit;
  }

 private:
  std::uint64_t* words_;  // null if the column is damaged
  std::size_t first_;
};

}  // namespace

Culling::Culling() {
  plain_.with_present<InView>().without<Hidden, Mirrored>();
  mirrored_.with_present<InView>().without<Hidden>().with<Mirrored>();
  hidden_.with<Hidden, InView>();
}

void Culling::operator()(World& world) {
  frustums_.clear();
  world.each(cameras_, [&](const Viewport& viewport, const Camera& camera, const WorldTransform& place) {
    frustums_.push_back(frustum_of(viewport, camera, place));
  });
  if (frustums_.empty()) return;
  cull(world, mirrored_, true);
  cull(world, plain_, false);
  world.set_enabled<InView>(hidden_, false);
}

void Culling::cull(World& world, Query& query, bool are_mirrored) const {
  Store& store = *state_of(world).store;
  world.each_parallel(
      query, [&](Entities entities, std::span<const WorldTransform> worlds, std::span<const LocalBounds> bounds,
                 std::span<const MeshInstance> drawn, std::span<InView> views, Commands& commands) {
        const Switches switches(store, entities[0]);
        LodChooser lods(world);
        std::array<float, 256> allowed_errors{};
        for (std::size_t first = 0; first < worlds.size(); first += allowed_errors.size()) {
          const std::size_t count = std::min(allowed_errors.size(), worlds.size() - first);
          allowed_errors.fill(kUnseen);
          for (const Frustum& frustum : frustums_)
            look(frustum, &worlds[first], &bounds[first], allowed_errors.data(), count);
          for (std::size_t row = first; row < first + count; ++row) {
            const float allowed_error = allowed_errors[row - first];
            switches.set(row, allowed_error != kUnseen);
            if (allowed_error == kUnseen) continue;
            views[row].lod = lods.choose(drawn[row].mesh, allowed_error);
            if (is_mirrored(worlds[row]) == are_mirrored) continue;
            are_mirrored ? commands.remove<Mirrored>(entities[row]) : commands.add<Mirrored>(entities[row]);
          }
        }
      });
}

}  // namespace kiln::detail
