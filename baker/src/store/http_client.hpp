// Runs HTTP requests side by side on one background thread, over connections that it keeps open. It retries what may
// be a passing fault. It follows no redirect, and has no timeouts: its owner decides when to stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

struct HttpResponse {
  long status = 0;           // zero if there was no whole answer
  std::string failure;       // why not; it holds nothing of the request, nor any text of the server's
  std::int64_t length = -1;  // as the server stated it
  Bytes body;                // of a GET with status 200; only its start, if the rest was not wanted

  bool succeeded() const { return status >= 200 && status < 300; }
};

struct HttpRequest {
  enum class Method { Get, Head, Put };

  Method method = Method::Get;
  std::string url;
  Bytes body;

  // Both are called on the client's thread. The first says, from the body so far, whether to go on with a long one.
  std::function<bool(std::span<const std::byte>)> wants_more;
  std::function<void(HttpResponse)> done;
};

// Safe to use from many threads.
class HttpClient {
 public:
  // Of GETs, and as many again of the others, so that reads never queue behind uploads.
  static constexpr std::size_t kMaxParallel = 32;

  // `token` is sent as a bearer token, unless it is empty.
  static Result<std::unique_ptr<HttpClient>> start(const std::string& token);
  ~HttpClient();

  void send(HttpRequest request);

  // Drops all requests, whose `done` may then never be called. It does not wait.
  void stop();

  // Since the last call.
  struct Progress {
    std::uint64_t answers = 0;
    std::uint64_t bytes = 0;
  };
  Progress take_progress();

 private:
  class Loop;
  explicit HttpClient(std::unique_ptr<Loop> loop);

  std::unique_ptr<Loop> loop_;
};

}  // namespace kiln::baker
