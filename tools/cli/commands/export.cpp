#include "commands/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "baked_output.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "export/clip_casting.hpp"
#include "export/export_glb.hpp"
#include "export/pose_world.hpp"
#include "scene_choice.hpp"
#include "write_file.hpp"

namespace kiln::cli {

ExitStatus execute(const ExportCommand& command) {
  constexpr std::array<std::string_view, 8> kOtherFormats = {".gltf", ".dae", ".fbx", ".obj",
                                                             ".ply",  ".stl", ".usd", ".usdz"};
  if (const std::string suffix = ascii_lower(command.output.extension().native());
      std::ranges::count(kOtherFormats, suffix) != 0) {
    throw Failure(
        fmt::format("export writes binary glTF, which other tools would not open as a {}; name the file .glb", suffix),
        ExitStatus::WrongUsage);
  }
  refuse_to_replace(command.address.baked, command.output);
  const Content content = open_baked(command.address.baked, Checksums::OnLoad);
  const std::string_view scene = choose_scene(content.scenes(), command.address.scene);
  LoadedWorld loaded(content, scene, command.address.origin);

  // A viewer would play an animation over the pose, so a posed export has none.
  const bool is_posed = command.clip || command.time;
  if (is_posed) pose_world(loaded.world(), command.clip, command.time.value_or(0));
  const Result<ExportedGlb> glb =
      export_glb(loaded.world(), content, is_posed ? Animations::LeaveOut : Animations::Include);
  loaded.check();
  if (!glb) throw Failure(glb.error().message);
  if (glb->rigs_over_limit != 0) {
    print_warning(fmt::format(
        "a model's clips move only its first {} instances; that leaves {} with only the clip of an Animator, if any",
        kMostInstancesWithAllClips, count_of(glb->rigs_over_limit, "instance")));
  }

  if (command.output == "-") {
    print_data(glb->bytes);
    return ExitStatus::Done;
  }
  const std::error_code error = replace_file(command.output, glb->bytes);
  if (error == std::errc::broken_pipe) return ExitStatus::Done;
  if (error) throw cannot_write(command.output, error.message());
  print_message(fmt::format("Exported {} to {}: {}\n", printable(scene), printable(command.output.string()),
                            size_text(glb->bytes.size())));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
