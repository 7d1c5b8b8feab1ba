// A camera that turns about the vertical, and never rolls. Its position counts from the centre of the world.
#pragma once

#include "kiln/meshes.hpp"
#include "kiln/placement.hpp"
#include "render/viewpoint.hpp"

namespace kiln::view {

struct FlyCamera {
  DVec3 position{0};
  double yaw = 0.5;  // in radians; at zero it looks along -Z
  double pitch = -0.5;
  double speed = 1;  // metres a second
  Camera lens;

  DVec3 ahead() const;
  Viewpoint viewpoint(DVec3 origin, glm::ivec2 size) const;

  // Does nothing for a zero direction.
  void face(DVec3 direction);
  void turn(double left, double up);

  // To its right, straight up, and backwards.
  void move(DVec3 metres);

  // How far back from `target` it must be for its picture to hold the box. Both count from the same origin.
  double distance_to_see(const Box& box, Vec3 target, glm::ivec2 size) const;
};

}  // namespace kiln::view
