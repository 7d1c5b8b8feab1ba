// A Camera as a glTF camera.
#pragma once

#include <string>

#include "kiln/components.hpp"

namespace kiln::cli {

// A value that glTF forbids becomes a nearby one that it allows. `viewport` may be null.
std::string camera_json(const Camera& camera, const Viewport* viewport);

}  // namespace kiln::cli
