// Game objects at their best: one allocation each, made in the order that they are visited, and one virtual call a
// frame. Matrices get a pass of their own, which measures quicker than working each out after its object has moved.
#include <kiln/transform.hpp>
#include <vector>

#include "height.hpp"
#include "ways.hpp"

namespace wave {
namespace {

class GameObject {
 public:
  explicit GameObject(const kiln::Transform& transform) : transform_(transform) {}
  virtual ~GameObject() = default;

  virtual void update(double seconds) = 0;

  void update_matrix() { matrix_ = kiln::to_world(transform_); }
  const kiln::WorldTransform& matrix() const { return matrix_; }

 protected:
  kiln::Transform& transform() { return transform_; }

 private:
  kiln::Transform transform_;
  kiln::WorldTransform matrix_;
};

class BobbingCube : public GameObject {
 public:
  BobbingCube(const kiln::Transform& start, const Bob& bob) : GameObject(start), bob_(bob) {}

  void update(double seconds) override { transform().position.y = height_at(bob_, seconds); }

 private:
  Bob bob_;
};

class Objects : public Way {
 public:
  Objects(const kiln::World& world, std::span<const kiln::Entity> cubes) {
    objects_.reserve(cubes.size());
    for (const kiln::Entity cube : cubes)
      objects_.push_back(std::make_unique<BobbingCube>(*world.get<kiln::Transform>(cube), *world.get<Bob>(cube)));
  }

  kiln::Result<> run_frame(float delta) override {
    for (const auto& object : objects_) object->update(seconds_);
    for (const auto& object : objects_) object->update_matrix();
    seconds_ += delta;
    return {};
  }

  kiln::WorldTransform matrix_of(std::size_t cube) const override { return objects_[cube]->matrix(); }

 private:
  std::vector<std::unique_ptr<GameObject>> objects_;
  double seconds_ = 0;
};

}  // namespace

std::unique_ptr<Way> as_objects(const kiln::World& world, std::span<const kiln::Entity> cubes) {
  return std::make_unique<Objects>(world, cubes);
}

}  // namespace wave
