// Packs and patches, beside `tar` piped to `zstd -3`.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "bakery.hpp"
#include "comparison.hpp"
#include "folder_state.hpp"
#include "kiln/content.hpp"
#include "kiln/hash.hpp"
#include "programs.hpp"
#include "projects/kit_copies.hpp"
#include "projects/layered_world.hpp"
#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

namespace fs = std::filesystem;

// Gives a baked folder.
using PackInput = std::function<fs::path(const Bakery&)>;

// The layered world and one more rock, at that x.
PackInput world_with_rock(int x) {
  return [x](const Bakery& bakery) {
    const fs::path project = bakery.folder() / "packed_world";
    fs::path output = bakery.folder() / fmt::format("packed_world_{}", x);
    if (fs::exists(output)) return output;
    if (!fs::exists(project)) LayeredWorld{bakery.entities()}.write(project);
    write_source(project / "layers/rock.layer.json", fmt::format(R"({{"kiln": 1, "entities": {{"rock": {{
      "from": "models/rock.gltf", "components": {{"Transform": {{"position": [{}, 0, 5]}}}}}}}}}})",
                                                                 x));
    run_program({KILN_COMMAND, "bake", project, "-o", output, "--cache", bakery.folder() / "packed_world_cache"});
    return output;
  };
}

PackInput baked_kits(const fs::path& kits) {
  return [kits](const Bakery& bakery) {
    fs::path output = bakery.folder() / "packed_kits";
    if (!fs::exists(output)) run_program({KILN_COMMAND, "bake", kits, "-o", output, "--no-cache"});
    return output;
  };
}

// Of its id, once every file has been checked.
double digest_content(const fs::path& path, const std::vector<ContentSource>& patches = {}) {
  const Content content = check(Content::open(path, {.patches = patches}));
  if (const std::vector<Error> faults = content.verify(); !faults.empty()) check(faults.front());
  return static_cast<double>(content.id().low >> 12);
}

Side pack_side(const std::string& name, Unit unit, std::function<Sample(Bakery&)> measure, std::string absent = {}) {
  if (!is_on_path("zstd")) absent = "zstd is not on the PATH";
  return {.name = name + (unit == Unit::Bytes ? ", size" : ""),
          .measure = std::move(measure),
          .unit = unit,
          .absent = std::move(absent),
          .most_repetitions = unit == Unit::Bytes ? 1 : 5};
}

double cost_of_writing(const fs::path& file, const CommandLine& command, Unit unit) {
  if (unit == Unit::Seconds) settle(file.parent_path());
  const double seconds = time_program(command).cost;
  return unit == Unit::Seconds ? seconds : static_cast<double>(fs::file_size(file));
}

Comparison pack_beside_tar(const std::string& name, const PackInput& input, Unit unit, const std::string& absent = {}) {
  const auto pack = [=](Bakery& bakery) {
    const fs::path file = bakery.folder() / "whole.kpack";
    const double cost = cost_of_writing(file, {KILN_COMMAND, "pack", input(bakery), "-o", file, "-j", "2"}, unit);
    return Sample{cost, digest_content(file)};
  };
  const auto tar = [=](Bakery& bakery) {
    const fs::path file = bakery.folder() / "whole.tar.zst";
    const CommandLine pipe = {"bash",        "-o", "pipefail", "-c", R"(tar --sort=name -C "$0" -c . | zstd -3 > "$1")",
                              input(bakery), file};
    return Sample{cost_of_writing(file, pipe, unit), digest_content(input(bakery))};
  };
  return {fmt::format("packs/{}_{}", name, unit == Unit::Bytes ? "size" : "time"),
          pack_side(name + ", kiln pack", unit, pack, absent), pack_side(name + ", tar | zstd -3", unit, tar, absent),
          unit == Unit::Bytes ? std::optional(at_most(1)) : std::nullopt};
}

// The peer is what differs in the new bake's `part`, which is a file or a folder, compressed file by file.
Comparison patch_beside(const std::string& name, const PackInput& before, const PackInput& after,
                        const std::string& part, Target target) {
  const auto patch = [=](Bakery& bakery) {
    const fs::path file = bakery.folder() / "patch.kpack";
    const CommandLine command = {KILN_COMMAND, "pack", after(bakery), "--base", before(bakery), "-o", file};
    const double size = cost_of_writing(file, command, Unit::Bytes);
    return Sample{size, digest_content(before(bakery), {file})};
  };
  const auto whole = [=](Bakery& bakery) {
    const fs::path file = bakery.folder() / "changed.zst";
    const WriteTimes old_files = write_times(before(bakery));
    CommandLine command = {"sh", "-c", R"(zstd -3 -c "$@" > "$0")", file};
    for (const auto& [path, time] : write_times(after(bakery))) {
      if (path == part || (path.starts_with(part) && !old_files.contains(path)))
        command.push_back(after(bakery) / path);
    }
    return Sample{cost_of_writing(file, command, Unit::Bytes), digest_content(after(bakery))};
  };
  return {"packs/" + name, pack_side(name + ", patch", Unit::Bytes, patch),
          pack_side(fmt::format("{}, changed {} by zstd -3", name, part), Unit::Bytes, whole), target};
}

// The mean time to open one section and hash it, in a shuffled order. A folder is read if there is no `option`.
Side section_reads(const std::string& name, const PackInput& input, const std::string& option) {
  return pack_side("a section of " + name, Unit::Seconds, [=](Bakery& bakery) {
    const fs::path path = input(bakery).string() + option;
    if (!fs::exists(path)) run_program({KILN_COMMAND, "pack", input(bakery), "-o", path, option});
    const Content content = check(Content::open(path));
    std::vector<SectionInfo> sections = content.sections(content.scenes().front());
    std::ranges::shuffle(sections, std::mt19937(1));
    std::uint64_t digest = 0;
    const double seconds = seconds_for([&] {
      for (const SectionInfo& section : sections) digest ^= checksum(check(content.file(section.file)).span());
    });
    return Sample{seconds / static_cast<double>(sections.size()), static_cast<double>(digest >> 12)};
  });
}

}  // namespace

std::vector<Comparison> pack_comparisons(const std::filesystem::path& corpus) {
  const fs::path kits = corpus / "kits";
  const std::string no_kits = absence_of_kits(kits);
  const PackInput world = world_with_rock(5);
  const Side loose = section_reads("a folder", world, "");
  return {
      pack_beside_tar("world", world, Unit::Bytes),
      pack_beside_tar("kits", baked_kits(kits), Unit::Bytes, no_kits),
      pack_beside_tar("world", world, Unit::Seconds),
      patch_beside("moved_rock", world, world_with_rock(9), "sections", at_most(1)),
      patch_beside("new_cell", world, world_with_rock(-5), "catalog.kiln", at_most(0.25)),
      {"packs/read_compressed", section_reads("a pack", world, "--level=6"), loose},
      {"packs/read_stored", section_reads("a stored pack", world, "--store"), loose},
  };
}

}  // namespace kiln::bench
