// How a run of the steps ends early. From the moment that it does, nothing more is stored.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>

namespace kiln::baker {

// No std::exception, so that nothing which handles faults takes it for one.
struct Abandoned {
  enum class Cause : std::uint8_t {
    None,
    Cancelled,
    SourceChanged,  // a file has had two contents during the run
    CacheLost,      // the cache lacks bytes that one of its records names
    CacheUnsound,   // see base/soundness.hpp
    Failed,         // another exception is on its way
  };
  Cause cause;
};

class Abandonment {
 public:
  explicit Abandonment(const std::atomic<bool>* cancel) : cancel_(cancel) {}

  // The first cause is kept.
  void note(Abandoned::Cause cause) {
    Abandoned::Cause none = Abandoned::Cause::None;
    cause_.compare_exchange_strong(none, cause);
  }

  // In a handler: the run ends because of the exception that it has caught.
  void note_failure() {
    std::call_once(has_failed_, [&] { failure_ = std::current_exception(); });
    note(Abandoned::Cause::Failed);
  }

  // Once the run has ended.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  [[noreturn]] void abandon(Abandoned::Cause cause) {
    note(cause);
    throw Abandoned{cause_};
  }

  void check() const {
    if (cancel_ != nullptr && *cancel_) throw Abandoned{Abandoned::Cause::Cancelled};
    if (cause_ != Abandoned::Cause::None) throw Abandoned{cause_};
  }

 private:
  const std::atomic<bool>* cancel_;
  std::atomic<Abandoned::Cause> cause_ = Abandoned::Cause::None;
  std::once_flag has_failed_;
  std::exception_ptr failure_;
};

}  // namespace kiln::baker
