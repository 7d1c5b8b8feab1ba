#include "options.hpp"

#include <charconv>
#include <cmath>

namespace town {
namespace {

kiln::Error wrong_usage(const std::string& message) {
  return {kiln::ErrorCode::Misuse, message};
}

std::optional<double> parse_seconds(const std::string& text) {
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (error != std::errc() || *end != '\0' || !std::isfinite(seconds) || seconds < 0) return std::nullopt;
  return seconds;
}

}  // namespace

kiln::Result<Options> parse_options(std::span<char* const> words) {
  Options options;
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const std::string name = words[at];
    if (name != "--restore" && name != "--until" && name != "--save") return wrong_usage("unknown option " + name);
    if (at + 1 == words.size()) return wrong_usage(name + " needs a value");
    const std::string value = words[at + 1];
    if (name == "--until") {
      options.until = parse_seconds(value);
      if (!options.until) return wrong_usage("--until takes a number of seconds, not " + value);
    } else {
      (name == "--save" ? options.save : options.restore) = value;
    }
  }
  return options;
}

}  // namespace town
