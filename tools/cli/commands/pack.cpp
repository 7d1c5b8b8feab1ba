#include "kiln/baker/pack.hpp"

#include <fmt/core.h>

#include "baked_output.hpp"
#include "commands/commands.hpp"
#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {
namespace {

void refuse_to_replace_base(const PackCommand& command) {
  std::vector<std::string> needed = command.baked.patches;
  needed.push_back(command.base);
  for (const std::string& file : needed) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(file, command.options.output, ignored)) continue;
    throw Failure(fmt::format("the patch would replace {}, which it needs; give -o another name", printable(file)),
                  ExitStatus::WrongUsage);
  }
}

}  // namespace

ExitStatus execute(const PackCommand& command) {
  const Stopwatch stopwatch;
  const bool is_patch = !command.base.empty();
  baker::PackOptions options = command.options;
  if (is_patch) {
    refuse_to_replace_base(command);
    options.base = open_baked({command.base, command.baked.patches}, Checksums::OnLoad);
  }
  const Content content = open_baked(is_patch ? BakedAddress{command.baked.path} : command.baked, Checksums::OnLoad);
  const Result<baker::PackReport> report = baker::pack(content, options);
  if (!report) throw Failure(report.error().message);

  print_message(fmt::format("Packed {}{} into {} in {}: {}, {} and the catalog; {} from {}\n",
                            is_patch ? "the changes in " : "", printable(command.baked.path),
                            printable(options.output.string()), time_text(stopwatch.seconds()),
                            count_of(report->sections, "section"), count_of(report->blobs, "blob"),
                            size_text(report->packed_bytes), size_text(report->bytes)));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
