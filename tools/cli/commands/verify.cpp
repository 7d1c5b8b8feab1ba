#include "commands/verify.hpp"

#include <fmt/core.h>

#include "baked_output.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "inspect/inventory.hpp"
#include "kiln/saves.hpp"

namespace kiln::cli {
namespace {

ExitStatus verify_save(const std::string& path) {
  const Result<Bytes> save = read_save(path);
  if (!save) throw Failure(save.error().message);
  if (const Result<> sound = check_save(save->span()); !sound)
    throw Failure(fmt::format("{}: {}", printable(path), sound.error().message));
  print_data(fmt::format("{} is sound: a save of {}\n", printable(path), size_text(save->size())));
  return ExitStatus::Done;
}

}  // namespace

ExitStatus execute(const VerifyCommand& command) {
  if (is_save(command.baked.path) && command.baked.patches.empty()) return verify_save(command.baked.path);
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
