// It has Kiln's keys, so a track that never changes has only one. The knight's tracks are all linear.
#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <map>

#include "digest_matrix.hpp"
#include "kiln/clips.hpp"
#include "knights.hpp"

namespace kiln::bench {
namespace {

struct PlainJoint {
  glm::vec3 position;
  glm::quat rotation;
  glm::vec3 scale;
};

glm::vec3 between(const glm::vec3& from, const glm::vec3& to, float t) {
  return glm::mix(from, to, t);
}

glm::quat between(const glm::quat& from, const glm::quat& to, float t) {
  return glm::slerp(from, to, t);
}

template <class Value>
struct PlainTrack {
  Value at(float time) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0) return values.front();
    if (next == times.size()) return values.back();
    return between(values[next - 1], values[next], (time - times[next - 1]) / (times[next] - times[next - 1]));
  }

  std::size_t node = 0;
  std::vector<float> times;
  std::vector<Value> values;
};

struct PlainClip {
  PlainClip(Clip clip, Skeleton skeleton) : duration(clip.duration()) {
    for (const TrackGroup group : clip.groups()) {
      for (std::size_t track = 0; track < group.targets().size(); ++track) {
        const auto node =
            std::ranges::find(skeleton.nodes(), clip.targets()[group.targets()[track]], &SkeletonNode::key);
        add(group, track, node - skeleton.nodes().begin());
      }
    }
  }

  void add(TrackGroup group, std::size_t track, std::size_t node) {
    const std::vector<float> times(group.times().begin(), group.times().end());
    const auto key = [&](std::size_t at) {
      return &group.values()[(at * group.targets().size() + track) * group.width()];
    };
    if (group.path() == TrackPath::Rotation) {
      auto& values = rotations.emplace_back(PlainTrack<glm::quat>{node, times}).values;
      for (std::size_t at = 0; at < times.size(); ++at)
        values.emplace_back(key(at)[3], key(at)[0], key(at)[1], key(at)[2]);
    } else {
      auto& tracks = group.path() == TrackPath::Position ? positions : scales;
      auto& values = tracks.emplace_back(PlainTrack<glm::vec3>{node, times}).values;
      for (std::size_t at = 0; at < times.size(); ++at) values.emplace_back(key(at)[0], key(at)[1], key(at)[2]);
    }
  }

  void advance_and_sample(float& time, std::vector<PlainJoint>& pose) const {
    time = duration > 0 ? std::fmod(time + kKnightDelta, duration) : 0;
    for (const auto& track : positions) pose[track.node].position = track.at(time);
    for (const auto& track : rotations) pose[track.node].rotation = track.at(time);
    for (const auto& track : scales) pose[track.node].scale = track.at(time);
  }

  float duration;
  std::vector<PlainTrack<glm::vec3>> positions;
  std::vector<PlainTrack<glm::quat>> rotations;
  std::vector<PlainTrack<glm::vec3>> scales;
};

struct PlainKnight {
  Animator animator;
  const PlainClip* clip = nullptr;
  const PlainClip* from = nullptr;
  glm::mat4 place;
  std::vector<glm::mat4> joints;
};

// With glm::mat4, GCC keeps each column in a vector. With glm::mat4x3 it stalls on copies through the stack.
glm::vec4 turned_by(const glm::mat4& matrix, const glm::vec3& vector) {
  return matrix[0] * vector.x + matrix[1] * vector.y + matrix[2] * vector.z;
}

void multiply_into(const glm::mat4 parent, const glm::vec3& x, const glm::vec3& y, const glm::vec3& z,
                   const glm::vec3& position, glm::mat4& out) {
  out[0] = turned_by(parent, x);
  out[1] = turned_by(parent, y);
  out[2] = turned_by(parent, z);
  out[3] = turned_by(parent, position) + parent[3];
}

// All knights share its pose and world matrices, which so stay in the cache.
class PlainAnimator {
 public:
  explicit PlainAnimator(Skeleton skeleton)
      : nodes_(skeleton.nodes()), joints_(skeleton.joints()), binds_(skeleton.inverse_binds()), worlds_(nodes_.size()) {
    for (const auto& [position, turn, scale] : skeleton.rest())
      rest_.push_back({position, glm::quat(turn.w, turn.x, turn.y, turn.z), scale});
  }

  // GCC would otherwise leave GLM's functions as calls.
  [[gnu::flatten]] void animate(PlainKnight& knight) {
    knight.clip->advance_and_sample(knight.animator.time, pose_ = rest_);
    if (knight.from != nullptr) fade(*knight.from, knight.animator);
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const auto& [position, rotation, scale] = pose_[node];
      const glm::mat3 turn = glm::mat3_cast(rotation);
      multiply_into(nodes_[node].parent < 0 ? knight.place : worlds_[nodes_[node].parent], turn[0] * scale.x,
                    turn[1] * scale.y, turn[2] * scale.z, position, worlds_[node]);
    }
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
      const BindMatrix& bind = binds_[joint];
      multiply_into(worlds_[joints_[joint]], bind.x_axis, bind.y_axis, bind.z_axis, bind.position,
                    knight.joints[joint]);
    }
  }

 private:
  void fade(const PlainClip& from, Animator& animator) {
    from.advance_and_sample(animator.from_time, fading_ = rest_);
    animator.faded += kKnightDelta;
    const float weight = animator.faded / animator.fade;
    for (std::size_t node = 0; node < pose_.size(); ++node) {
      pose_[node] = {between(fading_[node].position, pose_[node].position, weight),
                     between(fading_[node].rotation, pose_[node].rotation, weight),
                     between(fading_[node].scale, pose_[node].scale, weight)};
    }
  }

  std::span<const SkeletonNode> nodes_;
  std::span<const std::uint32_t> joints_;
  std::span<const BindMatrix> binds_;
  std::vector<PlainJoint> rest_;
  std::vector<PlainJoint> pose_;
  std::vector<PlainJoint> fading_;
  std::vector<glm::mat4> worlds_;
};

}  // namespace

Sample animate_by_track(const Knights& knights) {
  const World& world = knights.world;
  const Skeleton skeleton = world.blob<Skeleton>(world.get<Rig>(knights.instances.at(0))->skeleton);
  std::map<Asset, PlainClip> clips;
  const auto clip_of = [&](Asset clip) {
    return clip ? &clips.try_emplace(clip, world.blob<Clip>(clip), skeleton).first->second : nullptr;
  };
  std::vector<PlainKnight> troop;
  for (const Entity entity : knights.instances) {
    const Animator animator = *world.get<Animator>(entity);
    const WorldTransform place = *world.get<WorldTransform>(entity);
    troop.push_back({animator, clip_of(animator.clip), clip_of(animator.from_clip),
                     glm::mat4(glm::mat4x3(place.x_axis, place.y_axis, place.z_axis, place.position)),
                     std::vector<glm::mat4>(skeleton.joints().size())});
  }

  PlainAnimator animator(skeleton);
  const double seconds = seconds_per_frame(kKnightFrames, [&] {
    for (PlainKnight& knight : troop) animator.animate(knight);
  });
  Sample sample{seconds / static_cast<double>(troop.size() * skeleton.joints().size())};
  for (const PlainKnight& knight : troop) {
    for (const glm::mat4& joint : knight.joints) sample.result += digest_matrix(glm::mat4x3(joint));
  }
  return sample;
}

}  // namespace kiln::bench
