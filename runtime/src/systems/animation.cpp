#include "systems/animation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kiln/animation.hpp"
#include "kiln/arena.hpp"
#include "kiln/transform.hpp"
#include "systems/kernels.hpp"
#include "systems/transform_writer.hpp"
#include "world/world_state.hpp"

namespace kiln {

void play(Animator& animator, Asset clip, float fade, bool loop) {
  if (clip == animator.clip) return;
  const bool fades_from_clip = fade > 0 && animator.faded >= animator.fade;
  animator = {.clip = clip,
              .speed = animator.speed,
              .loop = loop,
              .from_clip = fades_from_clip ? animator.clip : Asset(),
              .from_time = animator.time,
              .from_speed = animator.speed,
              .from_loop = animator.loop,
              .fade = fade};
}

namespace detail {
namespace {

constexpr std::uint8_t kTransformBits =
    bit_of(TrackPath::Position) | bit_of(TrackPath::Rotation) | bit_of(TrackPath::Scale);

float within_clip(float time, float duration, bool loop) {
  if (!(duration > 0) || !std::isfinite(time)) return 0;
  if (!loop || (time >= 0 && time < duration)) return std::clamp(time, 0.0F, duration);
  const float rest = std::fmod(time, duration);
  return rest < 0 ? rest + duration : rest;
}

void copy_paths(const Transform& from, std::uint8_t paths, Transform& to) {
  if (paths == kTransformBits) {
    to = from;
    return;
  }
  if ((paths & bit_of(TrackPath::Position)) != 0) to.position = from.position;
  if ((paths & bit_of(TrackPath::Rotation)) != 0) to.rotation = from.rotation;
  if ((paths & bit_of(TrackPath::Scale)) != 0) to.scale = from.scale;
}

// Poses the rigs of one batch.
class Poser {
 public:
  Poser(World& world, std::span<const Animation::Job> batch)
      : arena_(world.arena()),
        transforms_(world),
        given_(world.lookup<const Transform>()),
        weights_(world.lookup<MorphWeight>()) {
    std::size_t pose_size = 0;
    std::size_t row_size = 0;
    for (const Animation::Job& job : batch) {
      for (const BoundClip* clip : {job.clip, job.from}) {
        pose_size = std::max(pose_size, clip != nullptr ? clip->pose_size() : 0);
        row_size = std::max(row_size, clip != nullptr ? clip->row_size() : 0);
      }
    }
    target_ = arena_.allocate<float>(2 * pose_size + row_size).data();
    source_ = target_ + pose_size;
    row_ = source_ + pose_size;
  }

  void pose(const Animation::Job& job) {
    if (job.is_new) start(job);
    if (job.clip == nullptr) return;
    job.clip->sample(job.time, target_, row_);
    if (job.weight < 1) fade(job);
    apply(job);
  }

 private:
  // A scene may have moved the nodes from where the model has them.
  void start(const Animation::Job& job) {
    std::ranges::copy(job.skeleton->rest, job.own_pose.begin());
    for (std::size_t node = 0; node < job.nodes.size(); ++node) job.own_pose[node] = own_transform(job, node);
    if (job.skeleton->attached.empty()) return;
    const std::span<WorldTransform> matrices = arena_.allocate<WorldTransform>(job.nodes.size());
    job.chain(matrices);
    for (const std::uint32_t node : job.skeleton->attached) {
      const Transform* given = job.hangs_from_hidden(node) ? given_[job.nodes[node].entity] : nullptr;
      if (given == nullptr || *given == to_local(matrices[node])) continue;
      job.own_pose[node] = to_local(to_world(*given), matrices[job.skeleton->nodes[node].parent]);
    }
  }

  const Transform& own_transform(const Animation::Job& job, std::size_t node) const {
    const Transform* given = job.is_placed_by_entity(node) ? given_[job.nodes[node].entity] : nullptr;
    return given != nullptr ? *given : job.pose[node];
  }

  // Makes these channels of the node, as they are now, what the fade starts from. True if that changes anything.
  bool fade_from_own(const Animation::Job& job, std::size_t node, std::uint8_t paths) {
    Transform own = own_transform(job, node);
    if (job.is_root(node)) own.position += job.skeleton->rest[node].position;
    Transform& source = reinterpret_cast<Transform*>(source_)[node];
    const Transform before = source;
    copy_paths(own, paths, source);
    bool differs = source != before;

    const SkeletonNode& described = job.skeleton->nodes[node];
    if ((paths & bit_of(TrackPath::Weights)) == 0 || described.weight_count == 0) return differs;
    const Buffer<MorphWeight> weights = weights_.buffer(job.nodes[node].entity);
    float* sources = source_ + job.nodes.size() * kTransformFloats + described.first_weight;
    for (std::size_t i = 0; i < std::min<std::size_t>(weights.size(), described.weight_count); ++i)
      differs |= std::exchange(sources[i], weights[i].weight) != weights[i].weight;
    return differs;
  }

  void sample_source(const Animation::Job& job) {
    if (job.from == nullptr) {
      std::ranges::copy(job.skeleton->weights, source_ + job.nodes.size() * kTransformFloats);
      for (std::size_t node = 0; node < job.nodes.size(); ++node) fade_from_own(job, node, UINT8_MAX);
      return;
    }
    job.from->sample(job.from_time, source_, row_);
    // A value of the scene's or the game's that the new clip takes over is kept nowhere, so the rest of such a fade has
    // to go on from the pose as it is.
    for (std::size_t node = 0; node < job.nodes.size(); ++node) {
      const auto taken =
          static_cast<std::uint8_t>(job.clip->driven()[node] & ~job.from->driven()[node] & ~job.nodes[node].driven);
      if (taken != 0 && fade_from_own(job, node, taken)) job.animator->from_clip = {};
    }
  }

  void fade(const Animation::Job& job) {
    sample_source(job);
    auto* target = reinterpret_cast<Transform*>(target_);
    mix_transforms(reinterpret_cast<const Transform*>(source_), target, job.weight, target, job.nodes.size());
    for (std::size_t i = job.nodes.size() * kTransformFloats; i < job.clip->pose_size(); ++i) {
      target_[i] = source_[i] + (target_[i] - source_[i]) * job.weight;
    }
  }

  void apply(const Animation::Job& job) {
    auto* target = reinterpret_cast<Transform*>(target_);
    if (job.root >= 0 && job.root < std::ssize(job.nodes))
      target[job.root].position -= job.skeleton->rest[job.root].position;
    // Copies, since the compiler must take each store of a byte to change anything that it reaches by a pointer.
    const RigView rig = job;
    const std::span<RigNode> nodes = job.own_nodes;
    const std::span<Transform> pose = job.own_pose;
    const bool is_fading = job.weight < 1;
    const std::span<const std::uint8_t> driven = job.clip->driven();
    const std::span<const std::uint8_t> fading = job.from != nullptr ? job.from->driven() : driven;
    for (std::size_t node = 0; node < driven.size(); ++node) {
      const auto paths = static_cast<std::uint8_t>(nodes[node].driven | driven[node] | fading[node]);
      if (paths == 0) continue;
      nodes[node].driven = is_fading ? paths : driven[node];
      if ((paths & bit_of(TrackPath::Weights)) != 0) write_weights(job, node);
      if ((paths & kTransformBits) == 0 || rig.is_instance(node)) continue;
      copy_paths(target[node], paths, pose[node]);
      if (!rig.is_placed_by_entity(node)) continue;
      if (Transform* transform = transforms_[nodes[node].entity]) copy_paths(target[node], paths, *transform);
    }
  }

  void write_weights(const Animation::Job& job, std::size_t node) {
    const SkeletonNode& described = job.skeleton->nodes[node];
    const float* sampled = target_ + job.nodes.size() * kTransformFloats + described.first_weight;
    const Buffer<MorphWeight> own = weights_.buffer(job.nodes[node].entity);
    for (std::size_t i = 0; i < std::min<std::size_t>(own.size(), described.weight_count); ++i)
      own[i].weight = sampled[i];
  }

  Arena& arena_;
  TransformWriter transforms_;
  Lookup<const Transform> given_;
  Lookup<MorphWeight> weights_;
  float* target_ = nullptr;
  float* source_ = nullptr;
  float* row_ = nullptr;
};

}  // namespace

void Animation::operator()(World& world) {
  skeletons_.begin_frame();
  clips_.begin_frame();
  jobs_.clear();
  world.each(query_, [&](Entity entity, const Rig& rig, Buffer<RigNode> nodes, Buffer<JointPose> pose,
                         Animator* animator, Time time) {
    const bool is_new = pose.size() != nodes.size();
    const SkeletonView* skeleton = is_new || animator != nullptr ? skeletons_.find(world, rig, nodes.size()) : nullptr;
    if (skeleton == nullptr) return;
    pose.resize(nodes.size());
    const auto transforms = span_as<Transform>(std::span<JointPose>(pose));
    Job& job = jobs_.emplace_back(
        Job{{skeleton, entity, rig.root, std::span<RigNode>(nodes), transforms}, nodes, transforms, animator, is_new});
    if (animator != nullptr) advance(world, rig, time.delta, *animator, job);
  });
  in_batches(state_of(world).executor, jobs_, [&](std::span<const Job> batch, std::size_t /*most_nodes*/) {
    Poser poser(world, batch);
    for (const Job& job : batch) poser.pose(job);
  });
}

void Animation::advance(World& world, const Rig& rig, float delta, Animator& animator, Job& job) {
  job.clip = bound(world, rig, *job.skeleton, animator.clip);
  if (job.clip == nullptr) return;
  job.time = animator.time = within_clip(animator.time + delta * animator.speed, job.clip->duration(), animator.loop);

  const float fade_left = animator.fade - animator.faded;
  if (!(fade_left > delta) || !(fade_left > 0)) {
    animator = {.clip = animator.clip, .time = animator.time, .speed = animator.speed, .loop = animator.loop};
    return;
  }
  animator.faded += delta;
  job.from = animator.from_clip ? bound(world, rig, *job.skeleton, animator.from_clip) : nullptr;
  // The pose as it is has been blended before, so it takes only this frame's share of what is left.
  job.weight = std::max(job.from != nullptr ? animator.faded / animator.fade : delta / fade_left, 0.0F);
  if (job.from == nullptr) return;
  job.from_time = animator.from_time =
      within_clip(animator.from_time + delta * animator.from_speed, job.from->duration(), animator.from_loop);
}

const BoundClip* Animation::bound(World& world, const Rig& rig, const SkeletonView& skeleton, Asset clip) {
  return clips_.get({rig.skeleton, clip}, [&](BoundClip& fresh) {
    const Clip blob = clip ? world.blob<Clip>(clip) : Clip();
    if ((blob || !clip) && fresh.bind(blob, skeleton)) return true;
    if (reported_.insert(clip).second) {
      state_of(world).store->reporter().note(
          blob ? "an Animator's clip is damaged"
               : "an Animator's clip is not loaded: only its own model's are, and those that a loaded entity names");
    }
    return false;
  });
}

}  // namespace detail
}  // namespace kiln
