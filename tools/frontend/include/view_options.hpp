// The viewer's options. `kiln view` checks them and gives their help from this table, and kiln-view reads them by it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baked_output.hpp"

namespace kiln::cli {

struct ViewOptions {
  SceneAddress address;
  std::optional<std::string> screenshot;
  int width = 1280;
  int height = 720;
  float time = 0;
  std::optional<std::string> clip;
  std::optional<std::string> camera;
  std::optional<DVec3> eye;
  std::optional<DVec3> look_at;
  std::optional<double> radius;
  std::vector<std::string> hidden_groups;
  float lod_error = 1;
  float exposure = 1;
  bool only_own_lights = false;
  bool shadows = true;
  bool json = false;
};

struct ViewOption {
  std::string_view name;
  std::string_view value_name;  // empty for a flag
  std::string_view help;
  std::string_view takes;                                       // what a value must be, for the error
  bool (*set)(ViewOptions& options, const std::string& value);  // false if it is not that
};

std::span<const ViewOption> view_options();

// From options, as `--name value` or `--name=value`, and OUT. Throws a Failure for wrong usage.
ViewOptions read_view_options(std::span<const std::string> words);

}  // namespace kiln::cli
