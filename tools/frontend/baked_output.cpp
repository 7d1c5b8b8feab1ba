#include "baked_output.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "failure.hpp"
#include "source_kind.hpp"

namespace kiln::cli {
namespace {

bool is_source(const std::filesystem::path& file) {
  return source_kind(ascii_lower(file.filename().native())) != SourceKind::None;
}

// What to do with a file that was given for a pack, going by its name. Null if that says nothing.
const char* advice_for(const std::filesystem::path& file) {
  if (file.filename() == "catalog.kiln") return "is only a part of baked output: give its folder";
  if (is_save(file)) return "is a save, which only `kiln verify` and a game can read";
  if (is_source(file)) return "is a source: run `kiln bake` on it first";
  return nullptr;
}

}  // namespace

bool is_save(const std::filesystem::path& path) {
  std::error_code ignored;
  return path.extension() == ".ksave" && !is_directory(path, ignored);
}

void refuse_to_replace(const BakedAddress& address, const std::filesystem::path& output) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto refuse = [&](const fs::path& input) {
    if (!fs::is_regular_file(input, ignored) || !fs::equivalent(input, output, ignored)) return;
    throw Failure(
        fmt::format("the output would replace {}, which is an input; give it another name", printable(input.string())),
        ExitStatus::WrongUsage);
  };
  const fs::path path = address.path;
  const fs::path name = fs::weakly_canonical(output, ignored).filename();
  // A .glb may be an earlier export.
  if (is_source(name) && !ascii_lower(name.native()).ends_with(".glb") && fs::exists(output, ignored)) {
    throw Failure(
        fmt::format("the output would replace {}, which is a source; give it another name", printable(output.string())),
        ExitStatus::WrongUsage);
  }
  for (const fs::path& input : {path, path / "catalog.kiln", path / "sections" / name, path / "blobs" / name})
    refuse(input);
  for (const std::string& patch : address.patches) refuse(patch);
}

Content open_baked(const BakedAddress& address, Checksums checksums) {
  Result<Content> content = Content::open(
      address.path, {.checksums = checksums, .patches = {address.patches.begin(), address.patches.end()}});
  if (content) return *std::move(content);

  std::error_code ignored;
  const std::filesystem::path path = address.path;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  const std::string name = printable(address.path);
  if (status.type() == std::filesystem::file_type::not_found) {
    if (path.extension() == ".kpack") {
      throw Failure(fmt::format("there is no pack {0}; make it with `kiln pack OUT -o {0}`", name));
    }
    throw Failure(fmt::format("there is no folder {0}; make it with `kiln bake SOURCES -o {0}`", name));
  }
  if (content.error().code == ErrorCode::NotFound && is_directory(status) && !exists(path / "catalog.kiln", ignored)) {
    throw Failure(fmt::format(
        "{0} is not baked output: it has no catalog.kiln; if it holds sources, run `kiln bake {0} -o OUT` first",
        name));
  }
  if (const char* advice = advice_for(path);
      advice != nullptr && is_regular_file(status) && !read_pack_info(address.path))
    throw Failure(fmt::format("{} {}", name, advice));
  throw Failure(content.error().message);
}

LoadedWorld::LoadedWorld(const Content& content, std::string_view scene, DVec3 origin, Executor* executor)
    : world_({.executor = executor, .log = [this](std::string_view message) { log_.emplace_back(message); }}) {
  world_.set_origin(origin);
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
