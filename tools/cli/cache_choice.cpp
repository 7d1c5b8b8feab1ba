#include "cache_choice.hpp"

#include <fmt/core.h>

#include "console/wording.hpp"
#include "environment.hpp"
#include "failure.hpp"
#include "parse_size.hpp"

namespace kiln::cli {
namespace {

// A secret that was pasted, or read from a file, often ends in a newline.
std::string trimmed_variable(const char* name) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::string_view value = environment(name);
  const std::size_t first = value.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return std::string(value.substr(first, value.find_last_not_of(kBlanks) + 1 - first));
}

// A guess could let a pull request write to the shared cache.
bool is_switched_on(const char* name) {
  const std::string value = ascii_lower(trimmed_variable(name));
  if (value == "1" || value == "true" || value == "yes" || value == "on") return true;
  if (value.empty() || value == "0" || value == "false" || value == "no" || value == "off") return false;
  throw Failure(fmt::format("{} takes 1, true, 0 or false", name), ExitStatus::WrongUsage);
}

std::string checked_url(std::string url, std::string_view source) {
  if (is_http_url(url) && !url.ends_with("://")) return url;
  throw Failure(fmt::format("{} takes a URL that starts with http:// or https://", source), ExitStatus::WrongUsage);
}

const char* first_typed(const CacheChoice& choice) {
  if (!choice.folder.empty()) return "--cache";
  if (choice.max_size) return "--cache-size";
  if (choice.remote) return "--remote-cache";
  if (choice.remote_patience) return "--remote-wait";
  return choice.remote_read_only ? "--remote-read-only" : nullptr;
}

}  // namespace

baker::CacheOptions choose_local_cache(const CacheChoice& choice) {
  baker::CacheOptions options{.folder = choice.folder};
  if (options.folder.empty()) options.folder = environment("KILN_CACHE");
  if (is_http_url(options.folder.native())) {
    throw Failure("KILN_CACHE takes a folder; a URL goes in KILN_REMOTE_CACHE", ExitStatus::WrongUsage);
  }
  if (options.folder.empty()) options.folder = baker::default_cache_folder();

  if (choice.max_size) {
    options.max_size = *choice.max_size;
  } else if (const std::string size = trimmed_variable("KILN_CACHE_SIZE"); !size.empty()) {
    options.max_size = parse_size(size, "KILN_CACHE_SIZE");
  }
  return options;
}

baker::CacheOptions choose_caches(const CacheChoice& choice) {
  if (choice.none) {
    if (const char* other = first_typed(choice)) {
      throw Failure(fmt::format("--no-cache contradicts {}", other), ExitStatus::WrongUsage);
    }
    return {};
  }
  baker::CacheOptions options = choose_local_cache(choice);
  if (choice.remote) {
    options.remote = checked_url(*choice.remote, "--remote-cache");
  } else if (const std::string url = trimmed_variable("KILN_REMOTE_CACHE"); !url.empty()) {
    options.remote = checked_url(url, "KILN_REMOTE_CACHE");
  } else {
    return options;
  }
  options.remote_patience = choice.remote_patience.value_or(options.remote_patience);
  options.token = trimmed_variable("KILN_REMOTE_CACHE_TOKEN");
  options.remote_read_only = choice.remote_read_only || is_switched_on("KILN_REMOTE_CACHE_READ_ONLY");
  return options;
}

bool is_http_url(std::string_view text) {
  const std::string lower = ascii_lower(text);
  return lower.starts_with("http://") || lower.starts_with("https://");
}

}  // namespace kiln::cli
