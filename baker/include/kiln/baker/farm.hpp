// The worker's side of a farm: what `kiln work` calls. See docs/farm.md.
#pragma once

#include <string_view>

#include "kiln/baker/bake.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// A step that has failed is left to the bake that asked for it, which runs it again and reports why.
enum class JobOutcome { Done, StepFailed };

// Reads the job and its sources from the shared cache, and puts the result there. Of `options` it uses `cache`,
// `custom` and `jobs`. An error means that this worker is of no use: it is another version of the baker, or lacks the
// cache.
Result<JobOutcome> run_farm_job(std::string_view ticket, const BakeOptions& options);

}  // namespace kiln::baker
