#include "commands/pack.hpp"

#include <fmt/core.h>

#include "baked_output.hpp"
#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "kiln/baker/pack.hpp"

namespace kiln::cli {

ExitStatus execute(const PackCommand& command) {
  const Stopwatch stopwatch;
  const bool is_patch = !command.base.empty();
  baker::PackOptions options = command.options;
  // A whole pack may take the place of the pack that it is made from: it holds all that one did.
  std::error_code ignored;
  const bool is_repacked = !is_patch && command.baked.patches.empty() &&
                           std::filesystem::equivalent(command.baked.path, options.output, ignored);
  if (!is_repacked) refuse_to_replace(command.baked, options.output);
  if (is_patch) {
    const BakedAddress base{command.base.front(), {command.base.begin() + 1, command.base.end()}};
    refuse_to_replace(base, options.output);
    options.base = open_baked(base, Checksums::OnLoad);
  }
  const Content content = open_baked(command.baked, Checksums::OnLoad);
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
