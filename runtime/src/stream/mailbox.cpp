#include "stream/mailbox.hpp"

#include <algorithm>
#include <iterator>

namespace kiln::detail {
namespace {

void move_letters(Letters& from, Letters& to) {
  if (from.empty()) return;
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

void copy_wishes(const Wishes& from, Wishes& to) {
  to.viewers = from.viewers;
  to.version = from.version;
  if (to.terms.version != from.terms.version) to.terms = from.terms;
}

}  // namespace

void Mailbox::send(Letters& letters, const Wishes* wishes, bool is_urgent) {
  std::unique_lock lock(mutex_);
  move_letters(letters, sent_);
  if (wishes != nullptr) copy_wishes(*wishes, wishes_);
  has_sent_ = true;
  is_urgent |= is_asleep_;
  lock.unlock();
  if (is_urgent) on_sent_.notify_one();
}

void Mailbox::collect(Letters& letters, Report& report) {
  const std::lock_guard lock(mutex_);
  move_letters(posted_, letters);
  report = report_;
  has_post_.store(false, std::memory_order_relaxed);
}

void Mailbox::await_post(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  is_awaited_ = true;
  on_post_.wait_for(lock, patience, [&] { return has_post(); });
  is_awaited_ = false;
}

void Mailbox::post(Letters& letters, const Report& report) {
  const std::lock_guard lock(mutex_);
  if (letters.empty() && report == report_) return;
  move_letters(letters, posted_);
  report_ = report;
  has_post_.store(true, std::memory_order_release);
  if (is_awaited_) on_post_.notify_one();
}

bool Mailbox::receive(Letters& letters, Wishes& wishes) {
  const std::lock_guard lock(mutex_);
  has_sent_ = false;
  move_letters(sent_, letters);
  if (wishes.version == wishes_.version) return false;
  copy_wishes(wishes_, wishes);
  return true;
}

void Mailbox::await_sent(bool is_expecting) {
  constexpr std::chrono::milliseconds kLookEvery{2};
  constexpr int kLooksBeforeSleeping = 100;
  std::unique_lock lock(mutex_);
  const auto has_sent = [&] { return has_sent_; };
  for (int look = 0; look < kLooksBeforeSleeping; ++look) {
    if (on_sent_.wait_for(lock, kLookEvery, has_sent) || is_expecting) return;
  }
  is_asleep_ = true;
  on_sent_.wait(lock, has_sent);
  is_asleep_ = false;
}

void Mailbox::wake() {
  Letters none;
  send(none, nullptr, true);
}

}  // namespace kiln::detail
