// The worker's side of a farm: what `kiln work` calls. See docs/farm.md.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// A step that has failed is left to the bake that asked for it, which runs it again and reports why.
enum class JobOutcome { Done, StepFailed };

// Reads the jobs and their sources from the shared cache, and puts the results there. Of `options` it uses `cache`,
// `custom` and `jobs`. An error means that this worker is of no use: it is another version of the baker, or lacks the
// cache.
Result<std::vector<JobOutcome>> run_farm_jobs(std::span<const std::string> tickets, const BakeOptions& options);

}  // namespace kiln::baker
