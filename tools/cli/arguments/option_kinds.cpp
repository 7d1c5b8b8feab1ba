#include "arguments/option_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kiln::cli {

// Usually a shell variable that was never set.
std::string refuse_empty(const std::string& text) {
  return text.empty() ? "this cannot be empty" : "";
}

std::string output_problem(const std::string& text) {
  return is_http_url(text) ? "this takes a path, not a URL" : refuse_empty(text);
}

std::string path_problem(const std::string& text) {
  if (text == "-") return "this cannot be standard input or standard output; a file of that name is ./-";
  return output_problem(text);
}

CLI::Option* add_output(CLI::App& app, std::filesystem::path& path, const std::string& help) {
  return app.add_option("-o,--output", path, help + "; - is standard output")->check(output_problem)->type_name("FILE");
}

CLI::Option* add_choice(CLI::App& app, const std::string& name, const std::vector<std::string>& choices,
                        const std::function<void(const std::string&)>& set, const std::string& help) {
  const auto parse = [name, choices, set](const std::string& text) {
    if (std::ranges::find(choices, text) != choices.end()) return set(text);
    throw CLI::ValidationError(fmt::format("{} takes {} or {}, not {}", name,
                                           fmt::join(choices.begin(), choices.end() - 1, ", "), choices.back(),
                                           in_quotes(text)));
  };
  return app.add_option_function<std::string>(name, parse, help)->type_name(fmt::format("{}", fmt::join(choices, "|")));
}

// The environment is left to choose_caches(): CLI11 would hold it against --no-cache, and show its values in errors.
CLI::Option* add_cache_folder(CLI::App& app, CacheChoice& cache) {
  return add_path(app, "--cache", cache.folder, "The cache's folder; by default $KILN_CACHE, or ~/.cache/kiln")
      ->type_name("DIR");
}

CLI::Option* add_wait(CLI::App& app, const std::string& name, const std::function<void(std::chrono::milliseconds)>& set,
                      const std::string& help) {
  const auto parse = [name, set](const std::string& text) {
    const std::optional<double> seconds = parse_number<double>(text);
    if (!seconds || std::isnan(*seconds) || *seconds < 0.1 || *seconds > 86'400)
      throw CLI::ValidationError(name + " takes seconds from 0.1 to 86400, not " + in_quotes(text));
    set(std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(*seconds)));
  };
  return app.add_option_function<std::string>(name, parse, help)->type_name("S");
}

CLI::Option* add_remote_wait(CLI::App& app, CacheChoice& cache) {
  const auto set = [&cache](std::chrono::milliseconds wait) { cache.remote_patience = wait; };
  return add_wait(app, "--remote-wait", set, "Seconds to wait for a shared cache that is slow; by default 4");
}

void add_jobs(CLI::App& app, unsigned& jobs) {
  constexpr unsigned kMostThreads = 1024;
  add_number(app, "-j,--jobs", jobs, kMostThreads, "Threads; by default, or with 0, one for each core")->type_name("N");
}

void add_selection(CLI::App& app, baker::Selection& selection, const std::string& files) {
  add_path(app, "INPUT", selection.inputs, "A project's folder, or " + files + "; by default the current folder");
  add_root(app, selection.root);
}

void add_root(CLI::App& app, std::filesystem::path& root) {
  add_path(app, "--root", root, "The project's folder; for files, by default the nearest with a kiln.json")
      ->type_name("DIR");
}

CLI::Option* add_target(CLI::App& app, std::string& target) {
  return app.add_option("--target", target, "Add its import rules, and leave out what is only for others")
      ->check(refuse_empty)
      ->type_name("NAME");
}

void add_baked(CLI::App& app, BakedAddress& baked) {
  add_path(app, "OUT", baked.path, "A folder that `kiln bake` wrote, or a pack")->required();
  add_path(app, "--patch", baked.patches, "Add a patch to OUT; repeat, oldest first")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void add_address(CLI::App& app, SceneAddress& address, const std::string& help) {
  add_baked(app, address.baked);
  app.add_option_function<std::string>(
         "--scene", [&address](const std::string& name) { address.scene = name; },
         help + ": scenes/keep.scene.json, or just keep")
      ->check(refuse_empty)
      ->type_name("NAME");
}

}  // namespace kiln::cli
