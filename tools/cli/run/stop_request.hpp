// Ctrl-C and SIGTERM during a run in real time. The first ends the frames, so that the result is still printed, and the
// process then dies by that signal. A second ends it at once.
#pragma once

namespace kiln::cli {

// Only one may exist at a time. A signal that the process was started to ignore stays ignored.
class StopRequest {
 public:
  StopRequest();
  StopRequest(const StopRequest&) = delete;
  ~StopRequest();

  static bool has_come();
};

}  // namespace kiln::cli
