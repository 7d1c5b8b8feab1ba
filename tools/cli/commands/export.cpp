#include <fmt/core.h>

#include "baked_output.hpp"
#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "export/export_glb.hpp"
#include "scene_choice.hpp"
#include "write_file.hpp"

namespace kiln::cli {

ExitStatus execute(const ExportCommand& command) {
  if (command.output.extension() == ".gltf") {
    throw Failure("export writes binary glTF, which other tools would not open as a .gltf; name the file .glb",
                  ExitStatus::WrongUsage);
  }
  const Content content = open_baked(command.address.folder, Checksums::OnLoad);
  const std::string_view scene = choose_scene(content.scenes(), command.address.scene);
  LoadedWorld loaded(content, scene);
  const Result<std::string> glb = export_glb(loaded.world(), content);
  loaded.check();
  if (!glb) throw Failure(glb.error().message);

  const std::string file = printable(command.output.string());
  const std::error_code error = replace_file(command.output, *glb);
  if (error == std::errc::broken_pipe) return ExitStatus::Done;
  if (error) throw Failure(fmt::format("cannot write {}: {}", file, error.message()));
  print_message(fmt::format("Exported {} to {}: {}\n", printable(scene), file, size_text(glb->size())));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
