// How long the compiler takes over a file with ten systems, beside the same in EnTT. The files are in compile/.
#include <fmt/core.h>

#include <fstream>

#include "bakery.hpp"
#include "comparison.hpp"
#include "programs.hpp"

namespace kiln::bench {
namespace {

struct TenSystems {
  std::string compiler;
  std::string with_kiln;  // a built program, beside which is a file of the arguments that compile it
  std::string with_entt;
};

#ifdef KILN_WITH_ENTT
const TenSystems kTenSystems{KILN_COMPILER, KILN_WITH_KILN, KILN_WITH_ENTT};
#else
const TenSystems kTenSystems;
#endif

double number_printed_by(const std::string& program, const std::filesystem::path& output) {
  std::filesystem::remove(output);
  run_program({program}, output);
  double number = 0;
  if (!(std::ifstream(output) >> number)) throw std::runtime_error(program + " printed no number");
  return number;
}

Side compiling(const std::string& library, const std::string& program, const CommandLine& options,
               const std::string& absent) {
  const auto measure = [=](Bakery& bakery) {
    CommandLine command = {kTenSystems.compiler, "@" + program + ".arguments", "-o", bakery.folder() / "systems.o"};
    command.insert(command.end(), options.begin(), options.end());
    const double seconds = time_program(command).cost;
    return Sample{seconds, number_printed_by(program, bakery.folder() / "systems.txt")};
  };
  return {.name = fmt::format("{} {}", library, options.at(0)),
          .measure = measure,
          .absent = absent,
          .most_repetitions = 3};
}

}  // namespace

std::vector<Comparison> compile_comparisons(std::size_t entities) {
  constexpr std::size_t kQuickRun = 100'000;
  std::string absent;
  if (entities < kQuickRun) absent = fmt::format("it is left out of a run with under {} entities", kQuickRun);
  if (kTenSystems.with_entt.empty()) absent = "EnTT 3.16 was not found";
  const auto compare = [&](const std::string& name, const CommandLine& options) {
    return Comparison{name, compiling("EnTT", kTenSystems.with_entt, options, absent),
                      compiling("Kiln", kTenSystems.with_kiln, options, absent)};
  };
  return {compare("compile/ten_systems", {"-O2", "-DNDEBUG"}), compare("compile/ten_systems_debug", {"-O0", "-g"})};
}

}  // namespace kiln::bench
