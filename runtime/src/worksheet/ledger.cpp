#include "worksheet/ledger.hpp"

#include <algorithm>

namespace kiln::detail {

void Ledger::begin_turn(Worksheet::Actor actor, std::string_view system) {
  const auto is_it = [&](const auto& known) { return known.first == actor && known.second == system; };
  actor_ = std::ranges::find_if(actors_, is_it) - actors_.begin();
  if (actor_ == actors_.size()) actors_.emplace_back(actor, system);
  ++turn_;
}

bool Ledger::has_seen(Worksheet::Actor actor) const {
  return std::ranges::any_of(actors_, [&](const auto& known) { return known.first == actor; });
}

void Ledger::note(const ComponentLayout& layout, Touch touch, std::uint64_t count) {
  Account& account = account_of(layout);
  auto& [use, last_write_turn, may_write_unseen] = tally_of(account);
  switch (touch) {
    case Touch::Selects:
      use.selects = true;
      break;
    case Touch::AsksToRead:
      use.reads = true;
      break;
    case Touch::AsksToWrite:
      use.writes = true;
      break;
    case Touch::VisitsRows:
      use.rows += count;
      break;
    case Touch::LooksUp:
      use.lookups += count;
      break;
    case Touch::OpensToWriting:
      use.writes = account.was_opened = true;
      if (std::exchange(last_write_turn, turn_) != turn_) ++use.write_runs;
  }
}

void Ledger::note_new_entities(Account& account) {
  const auto found = account.tallies.find(actor_);
  if (found != account.tallies.end() && found->second.last_write_turn == turn_) found->second.may_write_unseen = true;
}

Account& Ledger::account_of(const ComponentLayout& layout) {
  Account& account = accounts_[layout.id];
  if (account.fingerprint != layout.fingerprint) {
    account.fingerprint = layout.fingerprint;
    account.component = {.name = std::string(layout.name),
                         .size = layout.size,
                         .storage = layout.storage,
                         .enableable = layout.enableable};
    for (const Field& field : fields_of(layout))
      account.component.fields.push_back({std::string(field.name), field.size * field.elements()});
  }
  account.component.soa = layout.soa;  // which is no part of the fingerprint
  return account;
}

Account::Tally& Ledger::tally_of(Account& account) {
  const auto [found, is_new] = account.tallies.try_emplace(actor_);
  if (is_new) found->second.use = {.actor = actors_[actor_].first, .system = actors_[actor_].second};
  return found->second;
}

}  // namespace kiln::detail
