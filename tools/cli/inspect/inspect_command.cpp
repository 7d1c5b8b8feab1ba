#include "inspect/inspect_command.hpp"

#include "console/streams.hpp"
#include "inspect/inventory.hpp"
#include "scene_choice.hpp"

namespace kiln::cli {

ExitStatus execute(const InspectCommand& command) {
  // A patch alone has no content to list, but can say where it fits.
  const BakedAddress& baked = command.address.baked;
  if (const Result<PackInfo> pack = read_pack_info(baked.path);
      pack && pack->base && baked.patches.empty() && !command.address.scene) {
    const PatchInventory patch{.base = *pack->base, .id = pack->id};
    print_data(command.json ? to_json(patch) : to_text(patch));
    return ExitStatus::Done;
  }
  const Content content = open_baked(baked, Checksums::OnLoad);
  std::vector<std::string_view> scenes = content.scenes();
  if (command.address.scene) scenes = {choose_scene(scenes, command.address.scene)};
  const Inventory inventory = take_inventory(content, scenes);
  print_data(command.json ? to_json(inventory) : to_text(inventory, command.all));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
