#include "view_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "console/wording.hpp"
#include "failure.hpp"
#include "parse_number.hpp"

namespace kiln::cli {
namespace {

constexpr double kFarthestPoint = 1e12;
constexpr int kLongestPictureSide = 8192;

template <class Number, class Destination>
bool set_number(Destination& destination, std::string_view text, Number least, Number most) {
  const std::optional<Number> number = parse_number<Number>(text);
  destination = number.value_or(0);
  return number && *number >= least && *number <= most;
}

bool set_point(std::optional<DVec3>& point, std::string_view text) {
  if (std::ranges::count(text, ',') != 2) return false;
  point.emplace(0);
  for (int axis = 0; axis < 3; ++axis, text.remove_prefix(text.find(',') + 1)) {
    if (!set_number((*point)[axis], text.substr(0, text.find(',')), -kFarthestPoint, kFarthestPoint)) return false;
  }
  return true;
}

bool set_size(ViewOptions& options, const std::string& text) {
  const std::size_t cross = text.find('x');
  return cross != std::string::npos && set_number(options.width, text.substr(0, cross), 1, kLongestPictureSide) &&
         set_number(options.height, text.substr(cross + 1), 1, kLongestPictureSide);
}

template <auto kMember, bool kValue>
bool set_flag(ViewOptions& options, const std::string&) {
  options.*kMember = kValue;
  return true;
}

using Typed = const std::string&;

constexpr ViewOption kViewOptions[] = {
    {"--patch", "FILE", "Add a patch to OUT; repeat, oldest first", "a path",
     [](ViewOptions& to, Typed text) { return !to.address.baked.patches.emplace_back(text).empty(); }},
    {"--scene", "NAME", "Which scene, if there are several: scenes/keep.scene.json, or just keep", "a name",
     [](ViewOptions& to, Typed text) { return !to.address.scene.emplace(text).empty(); }},
    {"--screenshot", "FILE.png", "Write a picture in place of opening a window; it needs no display",
     "a path that ends in .png",
     [](ViewOptions& to, Typed text) { return ascii_lower(to.screenshot.emplace(text)).ends_with(".png"); }},
    {"--size", "WxH", "In pixels; by default 1280x720", "a size such as 1280x720, with sides up to 8192", set_size},
    {"--time", "S", "Let this many seconds pass first", "seconds from 0 to 1e9",
     [](ViewOptions& to, Typed text) { return set_number(to.time, text, 0.F, 1e9F); }},
    {"--clip", "INDEX", "Play this clip on each model that has it: its position in the file, or its name",
     "an index or a name", [](ViewOptions& to, Typed text) { return !to.clip.emplace(text).empty(); }},
    {"--camera", "ID", "Look through this entity's Camera", "an entity's id",
     [](ViewOptions& to, Typed text) { return !to.camera.emplace(text).empty(); }},
    {"--eye", "X,Y,Z", "Look from here; by default from where the scene fills the picture", "a point such as 4,2,-8",
     [](ViewOptions& to, Typed text) { return set_point(to.eye, text); }},
    {"--look-at", "X,Y,Z", "Look at this point; by default the scene's middle", "a point such as 0,1,0",
     [](ViewOptions& to, Typed text) { return set_point(to.look_at, text); }},
    {"--radius", "M", "Load only the cells this near; by default six cells for a window, and all for a picture",
     "metres from 0 to 1e12",
     [](ViewOptions& to, Typed text) { return set_number(to.radius, text, 0.0, kFarthestPoint); }},
    {"--hide-group", "NAME", "Switch this group off; may be repeated", "a name",
     [](ViewOptions& to, Typed text) { return !to.hidden_groups.emplace_back(text).empty(); }},
    {"--lod-error", "PX", "How many pixels a level of detail may be off by; by default 1", "pixels from 0 to 1e6",
     [](ViewOptions& to, Typed text) { return set_number(to.lod_error, text, 0.F, 1e6F); }},
    {"--exposure", "X", "Multiply all light by this", "a number from 0 to 1e9",
     [](ViewOptions& to, Typed text) { return set_number(to.exposure, text, 0.F, 1e9F); }},
    {"--own-lights", "", "Use only the scene's lights, at their stated strength", "",
     set_flag<&ViewOptions::only_own_lights, true>},
    {"--no-shadows", "", "Draw no shadows", "", set_flag<&ViewOptions::shadows, false>},
    {"--json", "", "Print what the last frame drew, as one JSON object", "", set_flag<&ViewOptions::json, true>},
};

[[noreturn]] void refuse_view_usage(const std::string& problem) {
  throw Failure(problem + "; see `kiln view --help`", ExitStatus::WrongUsage);
}

// Takes the option, and its value, off the front of the words.
void read_view_option(ViewOptions& options, std::span<const std::string>& words) {
  const std::size_t equals = words.front().find('=');
  const std::string name = words.front().substr(0, equals);
  const ViewOption* option = std::ranges::find(kViewOptions, name, &ViewOption::name);
  if (option == std::end(kViewOptions)) refuse_view_usage("kiln view has no option " + in_quotes(name));

  std::string value;
  if (equals != std::string::npos) {
    if (option->value_name.empty()) refuse_view_usage(name + " takes no value");
    value = words.front().substr(equals + 1);
  } else if (!option->value_name.empty() && words.size() > 1) {
    words = words.subspan(1);
    value = words.front();
  }
  words = words.subspan(1);
  if (!option->set(options, value))
    refuse_view_usage(fmt::format("{} takes {}, not {}", name, option->takes, in_quotes(value)));
}

}  // namespace

std::span<const ViewOption> view_options() {
  return kViewOptions;
}

ViewOptions read_view_options(std::span<const std::string> words) {
  ViewOptions options;
  std::vector<std::string> paths;
  while (!words.empty() && words.front() != "--") {
    if (words.front().starts_with('-')) {
      read_view_option(options, words);
    } else {
      paths.push_back(words.front());
      words = words.subspan(1);
    }
  }
  if (!words.empty()) paths.insert(paths.end(), words.begin() + 1, words.end());
  if (paths.size() != 1) refuse_view_usage("give one OUT: a folder that `kiln bake` wrote, or a pack");
  options.address.baked.path = paths.front();

  if (options.camera && (options.eye || options.look_at)) refuse_view_usage("--camera excludes --eye and --look-at");
  if (options.eye && options.eye == options.look_at) refuse_view_usage("--eye and --look-at must differ");
  return options;
}

}  // namespace kiln::cli
