#include "systems/culling.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <optional>

#include "kiln/meshes.hpp"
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
          // The sides come first, since a level is wider than it is high.
          .planes = {Vec4(ahead * slope * aspect + right, base * aspect),
                     Vec4(ahead * slope * aspect - right, base * aspect), Vec4(ahead * slope + up, base),
                     Vec4(ahead * slope - up, base), Vec4(ahead, -camera.znear),
                     camera.zfar > 0 ? Vec4(-ahead, camera.zfar) : Vec4(0)},
          .error_at_eye = base * share,
          .error_per_metre = slope * share};
}

template <class Columns>
float largest_scale(const Columns& matrix) {
  const auto squared = [](Vec3 axis) { return glm::dot(axis, axis); };
  return std::sqrt(std::max({squared(matrix.x_axis), squared(matrix.y_axis), squared(matrix.z_axis)}));
}

class LodChooser {
 public:
  explicit LodChooser(const World& world) : world_(world) {}

  // `allowed_error` is in the space of the entity, which is at `space`. `skin` may be null.
  std::uint8_t choose(Asset asset, float allowed_error, const WorldTransform& space, const Skinned* skin) {
    // Rows are sorted by mesh, so most have that of the one before.
    if (asset != asset_) {
      mesh_ = world_.blob<Mesh>(asset_ = asset);
      errors_ = mesh_.lod_errors();
    }
    if (errors_.size() < 2) return 0;
    if (const float scale = skin != nullptr ? scale_of(*skin) : 0; scale > 0)
      allowed_error *= largest_scale(space) / scale;
    std::size_t lod = 0;
    while (lod + 1 < errors_.size() && errors_[lod + 1] < allowed_error) ++lod;
    return static_cast<std::uint8_t>(lod);
  }

 private:
  // A skinned mesh has its joints' scale, which is often a hundred times its entity's.
  float scale_of(const Skinned& skin) const {
    const std::span<const JointMatrix> joints = world_.buffer<JointMatrix>(skin.rig);
    float scale = 0;
    for (const JointBox& box : mesh_.joint_bounds()) {
      const std::uint64_t joint = std::uint64_t{skin.first_joint} + box.joint;
      if (joint < joints.size()) scale = std::max(scale, largest_scale(joints[joint]));
    }
    return scale;
  }

  const World& world_;
  Asset asset_;
  Mesh mesh_;
  std::span<const float> errors_;
};

template <class Visit>
void each_bit(std::uint64_t bits, std::size_t first, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(first + std::countr_zero(bits));
}

// The InView switches of a run of rows. One thread has the whole chunk.
class Switches {
 public:
  Switches(Store& store, Entity first) {
    const Place place = store.entities().find(first);
    words_ = reinterpret_cast<std::uint64_t*>(
        place.chunk->write(store.find(place.chunk->archetype(), layout_of<InView>()), kBits));
    first_ = place.row;
  }

  // How many rows from this one on have their switches in its word.
  std::size_t in_word(std::size_t row) const { return 64 - (first_ + row) % 64; }

  // `count` is from 1 to in_word(row).
  void set(std::size_t row, std::size_t count, std::uint64_t enabled) const {
    if (words_ == nullptr) return;
    const std::size_t bit = (first_ + row) % 64;
    std::uint64_t& word = words_[(first_ + row) / 64];
    word = (word & ~(UINT64_MAX >> (64 - count) << bit)) | enabled << bit;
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
  world.each_parallel(query, [&](Entities entities, std::span<const WorldTransform> worlds,
                                 std::span<const LocalBounds> bounds, std::span<const MeshInstance> drawn,
                                 std::optional<std::span<const Skinned>> skins, std::span<InView> views,
                                 Commands& commands) {
    const Switches switches(store, entities[0]);
    LodChooser lods(world);
    std::array<float, Sighting::kMostBoxes> allowed_errors{};
    for (std::size_t first = 0, count = 0; first < worlds.size(); first += count) {
      count = std::min(switches.in_word(first), worlds.size() - first);
      allowed_errors.fill(kUnseen);
      Sighting sighting;
      for (const Frustum& frustum : frustums_)
        sighting.add(look(frustum, &worlds[first], &bounds[first], allowed_errors.data(), count));
      switches.set(first, count, sighting.seen);
      each_bit(sighting.seen, first, [&](std::size_t row) {
        views[row].lod =
            lods.choose(drawn[row].mesh, allowed_errors[row - first], worlds[row], skins ? &(*skins)[row] : nullptr);
      });
      each_bit(are_mirrored ? sighting.seen & ~sighting.mirrored : sighting.mirrored, first, [&](std::size_t row) {
        are_mirrored ? commands.remove<Mirrored>(entities[row]) : commands.add<Mirrored>(entities[row]);
      });
    }
  });
}

}  // namespace kiln::detail
