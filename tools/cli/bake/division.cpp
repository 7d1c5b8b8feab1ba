#include "bake/division.hpp"

#include <system_error>

#include "environment.hpp"
#include "failure.hpp"
#include "this_program.hpp"

namespace kiln::cli {

void settle_division(const CacheChoice& typed, baker::BakeOptions& options) {
  const bool can_upload = !options.cache.remote.empty() && !options.cache.remote_read_only;
  if (options.shard) {
    const bool names_folder = !typed.folder.empty() || !environment("KILN_CACHE").empty();
    if (!can_upload && (!names_folder || typed.none)) {
      throw Failure("--shard needs a --remote-cache that it may write to, or a --cache folder that all shards share",
                    ExitStatus::WrongUsage);
    }
    options.output.clear();
  }
  if (options.farm.scheduler.empty()) return;
  if (!can_upload) throw Failure("--farm needs a --remote-cache that it may write to", ExitStatus::WrongUsage);
  options.farm.python = environment("KILN_PYTHON");
  options.farm.program = this_program();
}

}  // namespace kiln::cli
