#include "farm/driver.hpp"

#include <fmt/format.h>

#include <sstream>

#include "kiln/baker/json_writer.hpp"
#include "store/server_address.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kDriverSource =
#include "dask_driver.inc"
    ;

// The driver keeps its own time limits. This is for one that hangs.
constexpr std::chrono::seconds kLongestSilence{60};

}  // namespace

bool DaskDriver::start_python() {
  std::vector<std::string> candidates = {"python3", "/usr/bin/python3"};
  if (!options_.farm.python.empty()) candidates = {options_.farm.python.string()};
  for (const std::string& python : candidates) {
    python_.emplace(python, kDriverSource, options_.cancel);
    if (await("started")) return true;
  }
  trouble_ = fmt::format(
      "went on without the farm: Dask's package \"distributed\" cannot be imported with {}; install "
      "it, or name a Python that has it in KILN_PYTHON",
      fmt::join(candidates, " or "));
  return false;
}

bool DaskDriver::connect() {
  const Result<ServerAddress> cache = parse_server_address(options_.cache.remote, "");
  if (!cache || !start_python()) return false;
  std::string line;
  JsonWriter json(line);
  json.begin_object().key("scheduler").string(options_.farm.scheduler).key("cache").string(cache->shown);
  json.key("program").string(options_.farm.program.string());
  json.key("cache_patience_ms").int64(options_.cache.remote_patience.count());
  json.key("patience_ms").int64(options_.farm.patience.count()).end_object();
  python_->send(line);
  return await("connected").has_value();
}

void DaskDriver::submit(const std::vector<PlannedJob>& jobs, const std::vector<ContentHash>& names,
                        const ContentHash& identity) {
  std::string line;
  JsonWriter json(line);
  json.begin_array();
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    json.begin_object().key("ticket").string(Ticket{identity, names[index]}.text());
    json.key("cost").uint64(jobs[index].cost).key("after").begin_array();
    for (const std::size_t earlier : jobs[index].after) json.uint64(earlier);
    json.end_array().end_object();
  }
  json.end_array();
  python_->send(line);
}

std::optional<FinishedJob> DaskDriver::next() {
  const std::optional<std::string> line = await("done");
  if (!line) return std::nullopt;
  FinishedJob job;
  std::uint64_t microseconds = 0;
  std::istringstream fields(*line);
  fields >> job.index >> microseconds >> job.thread >> std::ws;
  std::getline(fields, job.worker);
  job.seconds = static_cast<double>(microseconds) / 1e6;
  return job;
}

std::optional<std::string> DaskDriver::await(std::string_view word) {
  while (const std::optional<std::string> line = python_->read_line(kLongestSilence + 2 * options_.farm.patience)) {
    const std::string first = line->substr(0, line->find(' '));
    std::string rest = line->substr(std::min(first.size() + 1, line->size()));
    if (first == word) return rest;
    if (first != "end") continue;
    trouble_ = std::move(rest);
    return std::nullopt;
  }
  trouble_ = "went on without the farm: its driver has died, or does not answer";
  return std::nullopt;
}

}  // namespace kiln::baker
