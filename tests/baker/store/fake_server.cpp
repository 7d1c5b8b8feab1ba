#include "fake_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace kiln::baker::stored {

FakeServer::FakeServer() : listener_(::socket(AF_INET, SOCK_STREAM, 0)) {
  ::setenv("no_proxy", "127.0.0.1", 1);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(listener_.get(), generic, size) != 0 || ::listen(listener_.get(), 128) != 0 ||
      ::getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  acceptor_ = std::thread([this] {
    while (Descriptor connection{::accept(listener_.get(), nullptr, nullptr)}) {
      conversations_.emplace_back([this, number = connection.get()] { converse(number); });
      connections_.push_back(std::move(connection));
    }
  });
}

FakeServer::~FakeServer() {
  set_rule([](const std::string&) { return 503; });
  ::shutdown(listener_.get(), SHUT_RDWR);
  acceptor_.join();
  for (const Descriptor& connection : connections_) ::shutdown(connection.get(), SHUT_RDWR);
}

void FakeServer::set_rule(Rule rule) {
  const std::lock_guard lock(mutex_);
  rule_ = std::move(rule);
  changed_.notify_all();
}

int FakeServer::count(const std::string& request) {
  const std::lock_guard lock(mutex_);
  return counts_[request];
}

bool FakeServer::await_count(const std::string& request, int count) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, std::chrono::seconds(30), [&] { return counts_[request] >= count; });
}

void FakeServer::converse(int connection) {
  std::string input;
  const auto receive = [&] {
    std::array<char, 65536> buffer;
    const ssize_t count = ::recv(connection, buffer.data(), buffer.size(), 0);
    if (count > 0) input.append(buffer.data(), count);
    return count > 0;
  };
  for (;;) {
    while (input.find("\r\n\r\n") == std::string::npos) {
      if (!receive()) return;
    }
    const std::string head = input.substr(0, input.find("\r\n\r\n") + 4);
    const std::size_t field = head.find("Content-Length: ");
    const std::size_t length = field == std::string::npos ? 0 : std::stoul(head.substr(field + 16));
    while (input.size() < head.size() + length) {
      if (!receive()) return;
    }
    std::string method;
    std::string path;
    std::istringstream(head) >> method >> path;
    const std::string output = answer(method, path, input.substr(head.size(), length));
    input.erase(0, head.size() + length);
    ::send(connection, output.data(), output.size(), MSG_NOSIGNAL);
  }
}

std::string FakeServer::answer(const std::string& method, const std::string& path, std::string body) {
  const std::string request = method + ' ' + path.substr(path.rfind('.') + 1);
  std::unique_lock lock(mutex_);
  ++counts_[request];
  changed_.notify_all();
  int status = kHold;
  changed_.wait(lock, [&] { return (status = rule_(request)) != kHold; });

  std::string content;
  if (status == kServe && method == "PUT") {
    files[path] = std::move(body);
    status = 201;
  } else if (status == kServe) {
    status = files.contains(path) ? 200 : 404;
    if (status == 200) content = files[path];
  }
  return "HTTP/1.1 " + std::to_string(status) + " Status\r\nContent-Length: " + std::to_string(content.size()) +
         "\r\n\r\n" + (method == "HEAD" ? "" : content);
}

}  // namespace kiln::baker::stored
