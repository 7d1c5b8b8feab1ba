#include "store/server_link.hpp"

#include <fmt/format.h>

#include <utility>

namespace kiln::baker {

ServerLink::ServerLink(const CacheOptions& options, Cancellation cancel)
    : read_only_(options.remote_read_only), cancel_(cancel), patience_(options.remote_patience) {
  if (auto address = parse_server_address(options.remote, options.token)) {
    address_ = *std::move(address);
  } else {
    trouble_ = ServerTrouble::Everything;
    warning_ = "the shared cache is not used: " + address.error().message;
  }
}

void ServerLink::send(const EntryKey& key, HttpRequest request) {
  if (!can_read()) return;
  if (!client_) {
    auto client = HttpClient::start(address_.token);
    if (!client) return report(ServerTrouble::Everything, client.error().message);
    client_ = *std::move(client);
  }
  request.url = address_.url_of(fmt::format("{}/{}", kEntriesFolder, key.path()));
  request.done = [this, done = std::move(request.done)](HttpResponse response) {
    const Lock held = lock();
    done(std::move(response));
  };
  client_->send(std::move(request));
}

bool ServerLink::wait(Lock& lock, std::condition_variable& changed, const std::function<bool()>& ready) {
  while (!ready()) {
    if (!can_read()) return false;
    update_patience();
    if (patience_.has_run_out()) {
      report(ServerTrouble::Everything, "it is too slow, or does not answer");
      return false;
    }
    // Nothing notifies of a cancellation, which may come from a signal handler.
    ++waiters_;
    changed.wait_for(lock, std::chrono::milliseconds(20));
    update_patience();
    --waiters_;
  }
  return true;
}

void ServerLink::update_patience() {
  const auto now = std::chrono::steady_clock::now();
  const auto elapsed = now - std::exchange(updated_, now);
  if (waiters_ > 0) {
    patience_.waited(elapsed);
  } else {
    patience_.worked(elapsed);
  }
  const auto progress = client_ ? client_->take_progress() : HttpClient::Progress();
  patience_.served(progress.answers, progress.bytes);
}

void ServerLink::report(ServerTrouble trouble, const std::string& reason) {
  if (trouble <= trouble_) return;
  trouble_ = trouble;
  const char* outcome = trouble == ServerTrouble::Everything ? "went on without"
                        : trouble == ServerTrouble::Writing  ? "stopped uploading to"
                                                             : "could not make full use of";
  warning_ = fmt::format("{} the shared cache at {}: {}", outcome, address_.shown, reason);
  if (trouble == ServerTrouble::Everything && client_) client_->stop();
}

void ServerLink::report(ServerTrouble trouble, const HttpResponse& response) {
  const long status = response.status;
  if (status == 0) return report(trouble, response.failure);
  const char* hint = "";
  if (status == 401 || status == 403) hint = address_.token.empty() ? ", and no token was given" : " to this token";
  if (status == 413) hint = ": an entry is too large for it";
  if (status >= 300 && status < 400) hint = ", and redirects are not followed";
  report(trouble, fmt::format("it answers HTTP {}{}", status, hint));
}

void ServerLink::close() {
  Lock held = lock();
  trouble_ = ServerTrouble::Everything;
  const std::unique_ptr<HttpClient> client = std::move(client_);
  held.unlock();  // its thread may be waiting for the lock, and is about to be joined
}

}  // namespace kiln::baker
