// A bake's dealings with the shared cache's server: every wait for it, the decision to give it up, and the one warning.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "kiln/baker/cache.hpp"
#include "store/cancellation.hpp"
#include "store/entry.hpp"
#include "store/http_client.hpp"
#include "store/patience.hpp"
#include "store/server_address.hpp"

namespace kiln::baker {

// The warning is about the first of the worst.
enum class ServerTrouble { None, SomeEntries, Writing, Everything };

// But for can_read(), can_write() and close(), call it with its lock held. A request's `done` is called so too.
class ServerLink {
 public:
  using Lock = std::unique_lock<std::mutex>;

  ServerLink(const CacheOptions& options, Cancellation cancel);

  Lock lock() { return Lock(mutex_); }

  bool can_read() const { return trouble_ < ServerTrouble::Everything && !cancel_.requested(); }
  bool can_write() const { return trouble_ < ServerTrouble::Writing && !read_only_ && !cancel_.requested(); }

  // Fills in the URL. Once the server is given up, requests get no answer.
  void send(const EntryKey& key, HttpRequest request);

  // False if the server was given up, or the bake cancelled, before `ready` held.
  bool wait(Lock& lock, std::condition_variable& changed, const std::function<bool()>& ready);

  void report(ServerTrouble trouble, const std::string& reason);
  void report(ServerTrouble trouble, const HttpResponse& response);
  const std::string& warning() const { return warning_; }

  // After this no `done` is running, and none will be called.
  void close();

 private:
  void update_patience();

  ServerAddress address_;
  bool read_only_;
  Cancellation cancel_;

  std::mutex mutex_;
  std::atomic<ServerTrouble> trouble_ = ServerTrouble::None;
  std::string warning_;
  Patience patience_;
  std::chrono::steady_clock::time_point updated_;
  int waiters_ = 0;
  std::unique_ptr<HttpClient> client_;
};

}  // namespace kiln::baker
