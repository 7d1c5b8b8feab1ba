#include "commands/diff.hpp"

#include <fmt/core.h>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "diff/change_words.hpp"
#include "diff/comparisons.hpp"
#include "diff/git_driver.hpp"

namespace kiln::cli {
namespace {

bool diff_is_in_colour(const DiffCommand& command) {
  return command.colour.value_or(data_is_in_colour());
}

std::string operand_with_kind(const DiffOperand& operand) {
  constexpr std::string_view kKinds[] = {"a file", "a folder of sources", "baked output"};
  return fmt::format("{} is {}", printable(operand.path.string()), kKinds[static_cast<std::size_t>(operand.kind)]);
}

Differences compare_operands(const DiffCommand& command) {
  const DiffOperand before(command.operands[0]);
  const DiffOperand after(command.operands[1]);
  if (before.kind != after.kind) {
    throw Failure(fmt::format("{} and {}; give two of one kind", operand_with_kind(before), operand_with_kind(after)));
  }
  if (before.kind == DiffOperand::Kind::Baked) {
    if (command.resolved) throw Failure("--resolved takes sources, not baked output");
    return compare_baked(before.open_content(), after.open_content());
  }
  if (command.resolved) {
    return compare_resolved(
        before.path, after.path,
        {.target = command.target, .custom = command.custom, .cache = choose_caches(command.cache)});
  }
  if (before.kind == DiffOperand::Kind::Project) return compare_folders(before.path, after.path);
  Differences differences;
  differences.add("", compare_files(before, after));
  return differences;
}

// Whatever happens there is a result, so that --json always has its object to print.
Differences compare_or_report(const DiffCommand& command) {
  try {
    return compare_operands(command);
  } catch (const std::exception& error) {
    return {.diagnostics = {{.message = cause_of(error)}}, .ok = false, .complete = false};
  }
}

void print_differences(const DiffCommand& command, const Differences& differences) {
  const DiffStyle style{.colour = diff_is_in_colour(command), .grouped = command.resolved && !command.all};
  const bool has_result = differences.ok || !differences.files.empty();
  if (command.json) {
    print_data(diff_json(differences));
  } else if (command.markdown) {
    print_data(diff_markdown(differences, style));
  } else if (has_result) {
    print_data(diff_text(differences, style));
  }
  print_diagnostics(differences.diagnostics);
  if (has_result && !command.json && !command.markdown) print_message(summary_of(differences) + "\n");
}

}  // namespace

ExitStatus execute(const DiffCommand& command) {
  if (command.git_driver) {
    print_data(diff_for_git(command.operands, diff_is_in_colour(command)));
    return ExitStatus::Done;
  }
  if (command.operands.size() != 2 || command.operands[0].empty() || command.operands[1].empty())
    throw Failure("kiln diff takes two paths, OLD and NEW; see `kiln diff --help`", ExitStatus::WrongUsage);

  const Differences differences = compare_or_report(command);
  try {
    print_differences(command, differences);
  } catch (const std::exception& error) {
    throw Failure(cause_of(error), ExitStatus::Unreadable);  // since 1 would mean differences
  }
  if (!differences.ok) return ExitStatus::Unreadable;
  if (!differences.files.empty()) return ExitStatus::Failed;
  return differences.complete ? ExitStatus::Done : ExitStatus::Unreadable;
}

}  // namespace kiln::cli
