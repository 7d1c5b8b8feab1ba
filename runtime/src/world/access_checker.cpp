#include "world/access_checker.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace kiln::detail {

bool Declaration::conflicts_with(const Declaration& other) const {
  return std::ranges::any_of(uses, [&](const Use& mine) {
    return std::ranges::any_of(other.uses, [&](const Use& theirs) {
      return mine.component == theirs.component && mine.object == theirs.object && (mine.writes || theirs.writes);
    });
  });
}

AccessChecker::Running::Running(AccessChecker* checker, const Declaration& declaration)
    : checker_(checker), declaration_(declaration) {
  if (checker == nullptr) return;
  thread_ = std::this_thread::get_id();
  const std::lock_guard lock(checker->mutex_);
  older_ = std::exchange(checker->newest_, this);
}

AccessChecker::Running::~Running() {
  if (checker_ == nullptr) return;
  const std::lock_guard lock(checker_->mutex_);
  Running** link = &checker_->newest_;
  while (*link != this) link = &(*link)->older_;
  *link = older_;
}

void AccessChecker::check(const ComponentLayout& layout, bool writes, Reporter& reporter) {
  const std::lock_guard lock(mutex_);
  const Running* running = newest_;
  while (running != nullptr && running->thread_ != std::this_thread::get_id()) running = running->older_;
  const auto covers = [&](const Declaration::Use& use) {
    return use.component == layout.id && !use.own_row_only && (use.writes || !writes);
  };
  if (running == nullptr || std::ranges::any_of(running->declaration_.uses, covers)) return;

  const auto [message, is_new] = reported_.insert(concat(
      {"the system \"", running->declaration_.system, writes ? "\" writes " : "\" reads ", layout.name,
       " without declaring it: give it a Lookup<", writes ? "" : "const ", short_name(layout.name), "> parameter"}));
  if (is_new) reporter.fault({ErrorCode::Misuse, *message});
}

}  // namespace kiln::detail
