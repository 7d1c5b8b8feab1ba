#include "run/watch.hpp"

#include "flight/pacer.hpp"
#include "kiln/world.hpp"
#include "new_bakes.hpp"
#include "run/stop_request.hpp"

namespace kiln::cli {
Content run_watching(LoadedWorld& loaded, Content content, const RunCommand& command) {
  Schedule schedule = builtin_systems();
  flight::Pacer pacer(command.delta);
  NewBakes bakes;
  for (std::uint64_t frame = 0; (!command.frames || frame < *command.frames) && !StopRequest::has_come(); ++frame) {
    bakes.take(loaded.world(), content);
    schedule.run(loaded.world(), command.delta);
    loaded.check();
    pacer.wait();
  }
  return content;
}

}  // namespace kiln::cli
