#include "commands/verify.hpp"

#include <fmt/core.h>

#include "baked_output.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "inspect/inventory.hpp"

namespace kiln::cli {

ExitStatus execute(const VerifyCommand& command) {
  const Content content = open_baked(command.baked, Checksums::OnLoad);
  std::string name = printable(command.baked.path);
  if (!command.baked.patches.empty()) name += " with " + printable(command.baked.patches.back());
  const std::vector<Error> faults = content.verify();
  for (const Error& fault : faults) print_error(fault.message);
  if (!faults.empty()) {
    std::error_code ignored;
    const bool is_folder = command.baked.patches.empty() && std::filesystem::is_directory(command.baked.path, ignored);
    print_message(fmt::format("{} has {}{}\n", name, count_of(faults.size(), "fault"),
                              is_folder ? "; baking into it again replaces what is damaged or missing" : ""));
    return ExitStatus::Failed;
  }
  print_data(fmt::format("{} is sound: {}\n", name, to_text(totals_of(content))));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
