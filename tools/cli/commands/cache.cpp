#include "commands/cache.hpp"

#include <fmt/core.h>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

baker::CacheStats stats_or_fail(const Result<baker::CacheStats>& stats) {
  if (!stats) throw Failure(stats.error().message);
  return *stats;
}

void write_stats(baker::JsonWriter& json, const baker::CacheStats& stats) {
  json.key("entries").uint64(stats.entries).key("size").uint64(stats.size);
  json.key("unpacked_size").uint64(stats.unpacked_size);
}

std::string cache_json(const baker::CacheOptions& cache, const baker::CacheStats& stats,
                       const std::optional<baker::CacheStats>& removed) {
  std::string text;
  baker::JsonWriter json(text);
  write_stats(json.begin_object().key("folder").string(cache.folder.string()), stats);
  json.key("max_size").uint64(cache.max_size);
  if (removed) {
    write_stats(json.key("removed").begin_object(), *removed);
    json.end_object();
  }
  json.end_object();
  return text + "\n";
}

std::string cache_text(const baker::CacheOptions& cache, const baker::CacheStats& stats,
                       const std::optional<baker::CacheStats>& removed) {
  std::string text = fmt::format("folder    {}\nentries   {}\nsize      {} of {}\nunpacked  {}\n",
                                 printable(cache.folder.string()), with_commas(stats.entries), size_text(stats.size),
                                 size_text(cache.max_size), size_text(stats.unpacked_size));
  if (removed) text += fmt::format("removed   {}, {}\n", count_of(removed->entries, "entry"), size_text(removed->size));
  return text;
}

}  // namespace

ExitStatus execute(const CacheCommand& command) {
  const baker::CacheOptions cache = choose_local_cache(command.cache);
  if (cache.folder.empty()) throw Failure("this user has no cache folder; give --cache, or set KILN_CACHE");

  std::optional<baker::CacheStats> removed;
  if (command.action == CacheCommand::Action::Trim) {
    removed = stats_or_fail(baker::trim_cache(cache.folder, cache.max_size));
  }
  const baker::CacheStats stats = stats_or_fail(baker::cache_stats(cache.folder));
  print_data((command.json ? cache_json : cache_text)(cache, stats, removed));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
