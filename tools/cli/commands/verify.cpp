#include <fmt/core.h>

#include "baked_output.hpp"
#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "inspect/inventory.hpp"

namespace kiln::cli {

ExitStatus execute(const VerifyCommand& command) {
  const Content content = open_baked(command.folder, Checksums::OnLoad);
  const std::vector<Error> faults = content.verify();
  for (const Error& fault : faults) print_error(fault.message);
  if (!faults.empty()) {
    print_message(fmt::format("{} has {}; baking into it again replaces what is damaged or missing\n",
                              printable(command.folder), count_of(faults.size(), "fault")));
    return ExitStatus::Failed;
  }
  print_data(fmt::format("{} is sound: {}\n", printable(command.folder), to_text(totals_of(content))));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
