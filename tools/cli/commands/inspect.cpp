#include "commands/inspect.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "inspect/inventory.hpp"
#include "kiln/worksheet.hpp"
#include "kiln/world.hpp"
#include "scene_choice.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

std::string worksheet_report(const InspectCommand& command) {
  const Content content = open_baked(command.address.baked, Checksums::OnLoad);
  LoadedWorld loaded(content, choose_scene(content.scenes(), command.address.scene));
  Schedule schedule = builtin_systems();
  WorksheetRecorder recorder(loaded.world());
  for (std::uint32_t frame = 0; frame < command.frames; ++frame) {
    schedule.run(loaded.world(), kDefaultFrameSeconds);
    loaded.check();
  }
  const Worksheet worksheet = recorder.worksheet();
  loaded.check();
  return command.json ? worksheet.to_json() : worksheet.to_text();
}

std::string inventory_report(const InspectCommand& command) {
  // A patch alone has no content to list, but can say where it fits.
  const BakedAddress& baked = command.address.baked;
  if (const Result<PackInfo> pack = read_pack_info(baked.path);
      pack && pack->base && baked.patches.empty() && !command.address.scene && !command.html) {
    const PatchInventory patch{.base = *pack->base, .id = pack->id};
    return command.json ? to_json(patch) : to_text(patch);
  }
  const Content content = open_baked(baked, Checksums::OnLoad);
  std::vector<std::string_view> scenes = content.scenes();
  if (command.address.scene) scenes = {choose_scene(scenes, command.address.scene)};
  const Inventory inventory = take_inventory(content, scenes, /*with_components=*/command.html);
  if (command.html) return to_html(inventory, command.all);
  return command.json ? to_json(inventory) : to_text(inventory, command.all);
}

}  // namespace

ExitStatus execute(const InspectCommand& command) {
  if (command.html && command.output.empty() && isatty(STDOUT_FILENO) != 0)
    throw Failure("a page is for a browser: name a file, as in `--html report.html`", ExitStatus::WrongUsage);
  const bool to_file = !command.output.empty() && command.output != "-";
  if (to_file) refuse_to_replace(command.address.baked, command.output);

  const std::string report = command.worksheet ? worksheet_report(command) : inventory_report(command);
  if (to_file) {
    replace_file_or_fail(command.output, report);
    print_message(fmt::format("Wrote {}: {}\n", printable(command.output.string()), size_text(report.size())));
  } else {
    print_data(report);
  }
  return ExitStatus::Done;
}

}  // namespace kiln::cli
