// Which of the baked scenes a command is about.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::cli {

// `typed` is a scene's name, or that name without some leading folders or trailing suffixes. Without it, the only
// .scene.json is meant or, if there is none, the only scene of any kind. Throws a Failure that lists the choices.
std::string_view choose_scene(std::span<const std::string_view> scenes, const std::optional<std::string>& typed);

}  // namespace kiln::cli
