#include "commands/dump.hpp"

#include "baked_output.hpp"
#include "dump/entity_lines.hpp"
#include "scene_choice.hpp"

namespace kiln::cli {

ExitStatus execute(const DumpCommand& command) {
  const Content content = open_baked(command.address.baked, Checksums::OnLoad);
  LoadedWorld loaded(content, choose_scene(content.scenes(), command.address.scene), command.address.origin);
  ThreadPool pool;
  print_entity_lines(loaded, content, pool);
  return ExitStatus::Done;
}

}  // namespace kiln::cli
