#include "kiln/timeline.hpp"

#include <algorithm>
#include <thread>

#include "base/text.hpp"

namespace kiln {
namespace {

// Of the well-formed UTF-8 character that starts the text; zero if there is none.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  const int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (lead < 0xC2 || lead > 0xF4 || byte(1) < lowest || byte(1) > highest) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t at = 2; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
  }
  return length;
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const auto first = static_cast<unsigned char>(text[0]);
    if (length == 0) {
      json += "\\ufffd";
    } else if (first == '"' || first == '\\') {
      json += {'\\', text[0]};
    } else if (first < 0x20) {
      json += {'\\', 'u', '0', '0', "0123456789abcdef"[first / 16], "0123456789abcdef"[first % 16]};
    } else {
      json += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return json + '"';
}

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
        detail::concat({&span == spans_.data() ? "\n" : ",\n", R"({"name": )", json_string(span.name),
                        R"(, "ph": "X", "pid": 1, "tid": )", std::to_string(span.thread), R"(, "ts": )",
                        microseconds(span.begin - start), R"(, "dur": )", microseconds(span.end - span.begin), "}"});
  }
  return json + "\n]}\n";
}

}  // namespace kiln
