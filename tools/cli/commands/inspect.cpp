#include "baked_output.hpp"
#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "inspect/inventory.hpp"
#include "scene_choice.hpp"

namespace kiln::cli {

ExitStatus execute(const InspectCommand& command) {
  const Content content = open_baked(command.address.baked, Checksums::OnLoad);
  std::vector<std::string_view> scenes = content.scenes();
  if (command.address.scene) scenes = {choose_scene(scenes, command.address.scene)};
  const Inventory inventory = take_inventory(content, scenes);
  print_data(command.json ? to_json(inventory) : to_text(inventory, command.all));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
