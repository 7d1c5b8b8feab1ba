#include "arguments/farm_arguments.hpp"

#include <chrono>
#include <string>

#include "arguments/option_kinds.hpp"

namespace kiln::cli {
namespace {

constexpr const char* kFarmGroup = "Many machines";

// Some CI systems count from 0 and others from 1, so shard 0 is shard N.
baker::Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const auto index = parse_number<unsigned>(text.substr(0, slash));
  const auto count = slash != std::string::npos ? parse_number<unsigned>(text.substr(slash + 1)) : std::nullopt;
  if (!index || !count || *count == 0 || *index > *count)
    throw CLI::ValidationError("--shard takes I/N with I from 1 to N, such as 2/8, not " + in_quotes(text));
  return {.index = (*index == 0 ? *count : *index) - 1, .count = *count};
}

bool is_scheduler_address(const std::string& text) {
  if (!text.starts_with("tcp://") && !text.starts_with("tls://")) return false;
  const std::size_t host = text.find("://") + 3;
  const std::size_t colon = text.rfind(':');
  return colon > host && text.find_first_of("@/ ", host) == std::string::npos &&
         parse_number<std::uint16_t>(text.substr(colon + 1));
}

}  // namespace

void add_farm_options(CLI::App& app, BakeCommand& command) {
  baker::FarmOptions& farm = command.options.farm;
  const auto set_scheduler = [&farm](const std::string& text) {
    if (!is_scheduler_address(text))
      throw CLI::ValidationError("--farm takes a Dask scheduler's HOST:PORT, after tcp:// or tls://");
    farm.scheduler = text;
  };
  const auto set_patience = [&farm](std::chrono::milliseconds wait) { farm.patience = wait; };
  app.add_option_function<std::string>("--farm", set_scheduler,
                                       "Cook models and textures on the Dask cluster at tcp://HOST:PORT, or tls://")
      ->type_name("ADDRESS")
      ->group(kFarmGroup);
  add_wait(app, "--farm-wait", set_patience, "Seconds to wait for its scheduler, or for a worker; by default 10")
      ->group(kFarmGroup)
      ->needs("--farm");
}

void add_shard_option(CLI::App& app, BakeCommand& command) {
  const auto set_shard = [&app, &command](const std::string& text) {
    command.options.shard = parse_shard(text);
    app.get_option("--output")->required(false);
  };
  app.add_option_function<std::string>("--shard", set_shard,
                                       "Put one of N shares of the work into the shared cache, and write no OUT")
      ->type_name("I/N")
      ->group(kFarmGroup)
      ->excludes("--farm", "--watch", "--depfile");
}

void describe(CLI::App& app, WorkCommand& command) {
  app.description("Run jobs of a farm; Dask's workers call this for `kiln bake --farm`");
  app.footer(
      R"(Only Kiln calls this, so it may change in any release. The caches and the token come from the environment.

Example:
  kiln work "$ticket")");
  app.add_option("TICKET", command.tickets, "Names a job in the shared cache")->type_name("")->required();
  add_jobs(app, command.options.jobs);
  add_remote_wait(app, command.cache);
}

}  // namespace kiln::cli
