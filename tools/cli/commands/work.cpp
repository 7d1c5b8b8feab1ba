#include "commands/work.hpp"

#include "console/streams.hpp"
#include "kiln/baker/farm.hpp"

namespace kiln::cli {

ExitStatus execute(const WorkCommand& command) {
  baker::BakeOptions options = command.options;
  options.cache = choose_caches(command.cache);
  const Result<std::vector<baker::JobOutcome>> outcomes = baker::run_farm_jobs(command.tickets, options);
  if (!outcomes) throw Failure(outcomes.error().message);
  ExitStatus status = ExitStatus::Done;
  for (const baker::JobOutcome outcome : *outcomes) {
    print_data(outcome == baker::JobOutcome::Done ? "done\n" : "failed\n");
    if (outcome != baker::JobOutcome::Done) status = ExitStatus::Failed;
  }
  return status;
}

}  // namespace kiln::cli
