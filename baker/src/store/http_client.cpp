#include "store/http_client.hpp"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "store/curl_library.hpp"
#include "store/entry_buffer.hpp"

namespace kiln::baker {
namespace {

using HttpClock = std::chrono::steady_clock;

// An unwanted body is still read up to this size, since breaking off costs the connection.
constexpr std::size_t kShortBody = 64 << 10;
constexpr int kMaxAttempts = 3;

struct Transfer {
  HttpRequest request;
  int attempts = 0;
  HttpClock::time_point since;  // when it started, or when to try again

  const CurlLibrary* curl = nullptr;
  CURL* handle = nullptr;
  EntryBuffer body{0};
  std::size_t received = 0;
  curl_off_t counted = 0;  // of the bytes either way, as progress
  bool broken_off = false;

  long status() const {
    long status = 0;
    curl->easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    return status;
  }

  bool keeps_body() const { return request.method == HttpRequest::Method::Get && status() == 200; }
};

std::size_t receive_body(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  const std::size_t start = std::exchange(transfer.received, transfer.received + size);
  const bool kept = transfer.keeps_body();
  if (kept) {
    if (transfer.received > transfer.body.span().size() && !transfer.body.resize(transfer.received * 3 / 2)) return 0;
    std::memcpy(transfer.body.span().data() + start, data, size);
  }
  transfer.broken_off = transfer.received > kShortBody &&
                        !(kept && transfer.request.wants_more(transfer.body.span().first(transfer.received)));
  return transfer.broken_off ? 0 : size;
}

HttpResponse take_response(Transfer& transfer, CURLcode result) {
  HttpResponse response{.status = transfer.status()};
  // A server that refuses an upload may hang up before the end of it.
  if (result != CURLE_OK && !transfer.broken_off && response.status < 300) {
    return {.failure = transfer.curl->easy_strerror(result)};
  }
  curl_off_t length = -1;
  transfer.curl->easy_getinfo(transfer.handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
  response.length = length;
  if (transfer.keeps_body()) response.body = std::exchange(transfer.body, EntryBuffer(0)).take(transfer.received);
  return response;
}

bool may_pass(long status) {
  return status == 0 || status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
}

std::string variable_or_empty(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

class HttpClient::Loop {
 public:
  Loop(const CurlLibrary& curl, const std::string& token) : curl_(curl), multi_(curl.multi_init()) {
    curl_.multi_setopt(multi_, CURLMOPT_MAXCONNECTS, static_cast<long>(2 * kMaxParallel));
    // Without the first, a large upload waits a round trip for leave to begin.
    for (const char* header : {"Expect:", "Content-Type: application/octet-stream"}) {
      headers_ = curl_.slist_append(headers_, header);
    }
    if (!token.empty()) headers_ = curl_.slist_append(headers_, ("Authorization: Bearer " + token).c_str());
    if (ca_file_.empty()) ca_file_ = variable_or_empty("SSL_CERT_FILE");
  }

  ~Loop() {
    stop();
    if (thread_.joinable()) thread_.join();
    curl_.multi_cleanup(multi_);
    curl_.slist_free_all(headers_);
  }

  bool start() {
    if (multi_ == nullptr || headers_ == nullptr) return false;
    try {
      thread_ = std::thread([this] { run(); });
    } catch (const std::system_error&) {
      return false;
    }
    return true;
  }

  void send(HttpRequest request) {
    auto transfer = std::make_unique<Transfer>(Transfer{.request = std::move(request), .curl = &curl_});
    const std::lock_guard lock(mutex_);
    if (arrived_.empty()) curl_.multi_wakeup(multi_);
    arrived_.push_back(std::move(transfer));
  }

  void stop() {
    stopped_ = true;
    curl_.multi_wakeup(multi_);
  }

  Progress take_progress() { return {answers_.exchange(0), bytes_.exchange(0)}; }

 private:
  struct Lane {
    std::deque<std::unique_ptr<Transfer>> queue;
    std::size_t running = 0;
    std::size_t width = 4;  // grows while answers take long enough for more connections to help
  };

  Lane& lane_of(const Transfer& transfer) { return lanes_[transfer.request.method == HttpRequest::Method::Get]; }

  void run() {
    // Signals are for the program's own threads, and a closed connection must not raise SIGPIPE.
    sigset_t signals;
    sigfillset(&signals);
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    while (!stopped_) {
      queue_arrivals();
      for (Lane& lane : lanes_) {
        for (; lane.running < lane.width && !lane.queue.empty(); lane.queue.pop_front()) {
          begin(std::move(lane.queue.front()));
        }
      }
      int count = 0;
      curl_.multi_perform(multi_, &count);
      count_bytes();
      bool any_ended = false;
      while (const CURLMsg* message = curl_.multi_info_read(multi_, &count)) {
        end(message->easy_handle, message->data.result);
        any_ended = true;
      }
      if (!any_ended) curl_.multi_poll(multi_, nullptr, 0, to_retry_.empty() ? 1000 : 20, nullptr);
    }
    for (const auto& [handle, transfer] : running_) close(handle);
    running_.clear();
    for (Lane& lane : lanes_) lane.queue.clear();
  }

  void queue_arrivals() {
    const std::lock_guard lock(mutex_);
    for (auto& transfer : arrived_) lane_of(*transfer).queue.push_back(std::move(transfer));
    arrived_.clear();
    // First in line, so that a server that keeps failing is soon known to.
    for (auto& transfer : to_retry_) {
      if (transfer->since <= HttpClock::now()) lane_of(*transfer).queue.push_front(std::move(transfer));
    }
    std::erase(to_retry_, nullptr);
  }

  void begin(std::unique_ptr<Transfer> transfer) {
    CURL* handle = transfer->handle = curl_.easy_init();
    if (handle == nullptr) return transfer->request.done({.failure = "out of memory"});
    set_options(*transfer);
    transfer->since = HttpClock::now();
    ++transfer->attempts;
    ++lane_of(*transfer).running;
    running_.emplace(handle, std::move(transfer));
    curl_.multi_add_handle(multi_, handle);
  }

  void set_options(Transfer& transfer) const {
    const auto set = [&](CURLoption option, auto value) { curl_.easy_setopt(transfer.handle, option, value); };
    const HttpRequest& request = transfer.request;
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_HTTPHEADER, headers_);
    set(CURLOPT_USERAGENT, "kiln");
    set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
    set(CURLOPT_NOSIGNAL, 1L);
#if LIBCURL_VERSION_NUM >= 0x075700
    set(CURLOPT_QUICK_EXIT, 1L);  // or stopping would wait for a name server that hangs
#endif
    set(CURLOPT_WRITEFUNCTION, &receive_body);
    set(CURLOPT_WRITEDATA, &transfer);
    if (!ca_file_.empty()) set(CURLOPT_CAINFO, ca_file_.c_str());
    // With a folder as well, even the default one, libcurl parses the whole bundle again for each connection.
    if (!ca_folder_.empty() || has_bundle(transfer))
      set(CURLOPT_CAPATH, ca_folder_.empty() ? nullptr : ca_folder_.c_str());

    if (request.method == HttpRequest::Method::Head) set(CURLOPT_NOBODY, 1L);
    if (request.method == HttpRequest::Method::Put) {
      set(CURLOPT_CUSTOMREQUEST, "PUT");
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
      set(CURLOPT_POSTFIELDS, request.body.data());
    }
  }

  bool has_bundle([[maybe_unused]] const Transfer& transfer) const {
    const char* built_in = nullptr;
#if LIBCURL_VERSION_NUM >= 0x075400
    curl_.easy_getinfo(transfer.handle, CURLINFO_CAINFO, &built_in);
#endif
    return !ca_file_.empty() || built_in != nullptr;
  }

  void count_bytes() {
    for (const auto& [handle, transfer] : running_) {
      curl_off_t down = 0;
      curl_off_t up = 0;
      curl_.easy_getinfo(handle, CURLINFO_SIZE_DOWNLOAD_T, &down);
      curl_.easy_getinfo(handle, CURLINFO_SIZE_UPLOAD_T, &up);
      bytes_ += std::max<curl_off_t>(down + up - std::exchange(transfer->counted, down + up), 0);
    }
  }

  void end(CURL* handle, CURLcode result) {
    std::unique_ptr<Transfer> transfer = std::move(running_.extract(handle).mapped());
    HttpResponse response = take_response(*transfer, result);
    close(handle);
    Lane& lane = lane_of(*transfer);
    --lane.running;

    const auto now = HttpClock::now();
    if (may_pass(response.status) && transfer->attempts < kMaxAttempts) {
      const int attempts = transfer->attempts;
      const auto later = now + std::chrono::milliseconds(50 * attempts * attempts);
      to_retry_.push_back(std::make_unique<Transfer>(Transfer{std::move(transfer->request), attempts, later, &curl_}));
      return;
    }
    if (!lane.queue.empty() && now - transfer->since > std::chrono::milliseconds(5)) {
      lane.width = std::min(lane.width + 1, kMaxParallel);
    }
    ++answers_;
    transfer->request.done(std::move(response));
  }

  void close(CURL* handle) {
    curl_.multi_remove_handle(multi_, handle);
    curl_.easy_cleanup(handle);
  }

  const CurlLibrary& curl_;
  CURLM* multi_;
  curl_slist* headers_ = nullptr;
  // The curl command reads these variables, but the library does not.
  std::string ca_file_ = variable_or_empty("CURL_CA_BUNDLE");
  std::string ca_folder_ = variable_or_empty("SSL_CERT_DIR");

  std::atomic<bool> stopped_ = false;
  std::atomic<std::uint64_t> answers_ = 0;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Transfer>> arrived_;

  // Only the thread uses these.
  std::array<Lane, 2> lanes_;
  std::map<CURL*, std::unique_ptr<Transfer>> running_;
  std::vector<std::unique_ptr<Transfer>> to_retry_;

  std::thread thread_;
};

Result<std::unique_ptr<HttpClient>> HttpClient::start(const std::string& token) {
  const CurlLibrary* curl = load_curl();
  if (curl == nullptr) return Error{ErrorCode::NotFound, "libcurl 7.68 or later is not installed"};
  auto loop = std::make_unique<Loop>(*curl, token);
  if (!loop->start()) return Error{ErrorCode::Io, "the system has no thread or memory to spare"};
  return std::unique_ptr<HttpClient>(new HttpClient(std::move(loop)));
}

HttpClient::HttpClient(std::unique_ptr<Loop> loop) : loop_(std::move(loop)) {}

HttpClient::~HttpClient() = default;

void HttpClient::send(HttpRequest request) {
  loop_->send(std::move(request));
}

void HttpClient::stop() {
  loop_->stop();
}

HttpClient::Progress HttpClient::take_progress() {
  return loop_->take_progress();
}

}  // namespace kiln::baker
