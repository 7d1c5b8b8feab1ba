#include "baked_output.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {

Content open_baked(const std::string& folder, Checksums checksums) {
  Result<Content> content = Content::open(folder, checksums);
  if (content) return *std::move(content);

  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(folder, ignored);
  const std::string name = printable(folder);
  if (status.type() == std::filesystem::file_type::not_found) {
    throw Failure(fmt::format("there is no folder {0}; make it with `kiln bake SOURCES -o {0}`", name));
  }
  if (is_regular_file(status)) {
    throw Failure(fmt::format("{} is a file, not a baked folder; give the folder that `kiln bake -o` wrote", name));
  }
  if (content.error().code == ErrorCode::NotFound) {
    throw Failure(fmt::format(
        "{0} is not baked output: it has no catalog.kiln; if it holds sources, run `kiln bake {0} -o OUT` first",
        name));
  }
  throw Failure(content.error().message);
}

LoadedWorld::LoadedWorld(const Content& content, std::string_view scene, Executor* executor)
    : world_({.executor = executor, .log = [this](std::string_view message) { log_.emplace_back(message); }}) {
  const Result<Instance> instance = world_.load(content, scene);
  check(instance ? world_.status() : instance.error());
}

void LoadedWorld::check(const Result<>& result) {
  for (std::string& message : std::exchange(log_, {})) {
    if (result || message != result.error().message) print_warning(std::move(message));
  }
  if (!result) throw Failure(result.error().message);
}

}  // namespace kiln::cli
