#include "run/watch.hpp"

#include "flight/pacer.hpp"
#include "kiln/world.hpp"
#include "new_bakes.hpp"
#include "run/stop_request.hpp"

namespace kiln::cli {
Content run_watching(LoadedWorld& loaded, Content content, const Frames& frames) {
  Schedule schedule = builtin_systems();
  flight::Pacer pacer(frames.seconds);
  NewBakes bakes;
  for (std::uint64_t frame = 0; (!frames.count || frame < *frames.count) && !StopRequest::has_come(); ++frame) {
    bakes.take(loaded.world(), content);
    schedule.run(loaded.world(), frames.seconds);
    loaded.check();
    pacer.wait();
  }
  return content;
}

}  // namespace kiln::cli
