#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "kiln/baker/farm.hpp"

namespace kiln::cli {

ExitStatus execute(const WorkCommand& command) {
  baker::BakeOptions options = command.options;
  options.cache = choose_caches(command.cache);
  const Result<baker::JobOutcome> outcome = baker::run_farm_job(command.ticket, options);
  if (!outcome) throw Failure(outcome.error().message);
  const bool is_done = *outcome == baker::JobOutcome::Done;
  print_data(is_done ? "done\n" : "failed\n");
  return is_done ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace kiln::cli
