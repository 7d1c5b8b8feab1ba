// An HTTP store on loopback, in this process, whose answers a test can hold back or replace.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/descriptor.hpp"

namespace kiln::baker::stored {

class FakeServer {
 public:
  static constexpr int kServe = 0;
  static constexpr int kHold = -1;  // until the rule changes

  // From a request such as "PUT object", to one of those or a status.
  using Rule = std::function<int(const std::string& request)>;

  FakeServer();
  ~FakeServer();

  const std::string& url() const { return url_; }
  void set_rule(Rule rule);

  // How many such requests have arrived.
  int count(const std::string& request);
  bool await_count(const std::string& request, int count);

  // What it holds, by path. Use it only while no request is under way.
  std::map<std::string, std::string> files;

 private:
  void converse(int connection);
  std::string answer(const std::string& method, const std::string& path, std::string body);

  Descriptor listener_;
  std::string url_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Rule rule_ = [](const std::string&) { return kServe; };
  std::map<std::string, int> counts_;
  std::vector<Descriptor> connections_;
  std::vector<std::jthread> conversations_;
  std::thread acceptor_;
};

}  // namespace kiln::baker::stored
