#include "bake/division.hpp"

#include <system_error>

#include "environment.hpp"

namespace kiln::cli {

void settle_division(BakeCommand& command) {
  baker::BakeOptions& options = command.options;
  const bool can_upload = !options.cache.remote.empty() && !options.cache.remote_read_only;
  if (options.shard) {
    const bool names_folder = !command.cache.folder.empty() || !environment("KILN_CACHE").empty();
    if (!can_upload && (!names_folder || command.cache.none)) {
      throw Failure("--shard needs a --remote-cache that it may write to, or a --cache folder that all shards share",
                    ExitStatus::WrongUsage);
    }
    options.output.clear();
  }
  if (options.farm.scheduler.empty()) return;
  if (!can_upload) throw Failure("--farm needs a --remote-cache that it may write to", ExitStatus::WrongUsage);
  options.farm.python = environment("KILN_PYTHON");
  std::error_code unknown;
  options.farm.program = std::filesystem::read_symlink("/proc/self/exe", unknown);
}

}  // namespace kiln::cli
