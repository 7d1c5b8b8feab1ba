#include "kiln/timeline.hpp"

#include <algorithm>
#include <thread>

#include "base/json_string.hpp"
#include "base/text.hpp"

namespace kiln {
namespace {

// Without the locale's decimal mark.
std::string microseconds(Timeline::Clock::duration duration) {
  const auto nanoseconds = std::max<long long>(0, std::chrono::nanoseconds(duration).count());
  return detail::concat({std::to_string(nanoseconds / 1000), ".", std::to_string(1000 + nanoseconds % 1000).substr(1)});
}

}  // namespace

void Timeline::add(std::string_view name, Clock::time_point begin) {
  const Clock::time_point end = Clock::now();
  const std::size_t id = std::hash<std::thread::id>()(std::this_thread::get_id());
  const std::lock_guard lock(mutex_);
  const auto thread = static_cast<std::size_t>(std::ranges::find(threads_, id) - threads_.begin());
  if (thread == threads_.size()) threads_.push_back(id);
  spans_.push_back({std::string(name), thread, begin, end});
}

std::string Timeline::to_json() const {
  Clock::time_point start = Clock::time_point::max();
  for (const Span& span : spans_) start = std::min(start, span.begin);
  std::string json = R"({"traceEvents": [)";
  for (const Span& span : spans_) {
    json +=
        detail::concat({&span == spans_.data() ? "\n" : ",\n", R"({"name": )", detail::json_string(span.name),
                        R"(, "ph": "X", "pid": 1, "tid": )", std::to_string(span.thread), R"(, "ts": )",
                        microseconds(span.begin - start), R"(, "dur": )", microseconds(span.end - span.begin), "}"});
  }
  return json + "\n]}\n";
}

}  // namespace kiln
