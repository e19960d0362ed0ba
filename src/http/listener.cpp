#include "http/listener.h"

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include <httplib.h>

#include "input/file.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"

namespace bifolio::http {
namespace {

constexpr int kMaxConnections = 2048;
constexpr std::size_t kMaxFormParts = 64;
constexpr std::chrono::seconds kSocketTime{30};  // For a client to send or take its next bytes.

// The library routes with a recursive regular expression, which long paths are kept away from.
constexpr std::size_t kLongestRoute = 100;

// With a fixed pool, a health check would wait behind slow requests and idle connections.
class ThreadPerConnection : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> serve) override {
    const std::scoped_lock lock(mutex_);
    if (open_ >= kMaxConnections) return false;
    try {
      std::thread([this, serve = std::move(serve)] {
        serve();
        const std::scoped_lock inner(mutex_);
        if (--open_ == 0) idle_.notify_all();
      }).detach();
    } catch (const std::system_error&) {
      return false;
    }
    ++open_;
    return true;
  }

  void shutdown() override {
    std::unique_lock lock(mutex_);
    idle_.wait(lock, [&] { return open_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable idle_;
  int open_ = 0;
};

Request request_of(const httplib::Request& in) {
  Request request{.method = in.method, .path = in.path, .peer = in.remote_addr};
  for (const auto& [name, value] : in.headers) request.headers.emplace(lower_case(name), trimmed(value));
  request.query.insert(in.params.begin(), in.params.end());
  if (in.has_header("Content-Length")) request.length = in.get_header_value_u64("Content-Length");
  request.has_left = in.is_connection_closed;
  return request;
}

std::string body_limit() {
  return fmt::format("a request may hold at most {} MiB", limits::kRequestBytes / limits::kMebibyte);
}

// The library says why only through the status that it sets.
[[noreturn]] void fail_to_read(const httplib::Response& out) {
  if (out.status == httplib::PayloadTooLarge_413) refuse_large_body();
  fail(ErrorCode::bad_argument, "the request's body is cut short or malformed");
}

std::string read_body(const httplib::ContentReader& reader, const httplib::Response& out) {
  std::string body;
  if (!reader([&](const char* data, std::size_t size) { return body.append(data, size), true; }))
    fail_to_read(out);
  return body;
}

std::vector<FormPart> read_form(const httplib::ContentReader& reader, const httplib::Response& out) {
  std::vector<FormPart> parts;
  const auto begin = [&](const httplib::FormData& part) {
    parts.push_back({.name = part.name, .file_name = part.filename});
    return parts.size() <= kMaxFormParts;
  };
  const auto append = [&](const char* data, std::size_t size) {
    parts.back().content.append(data, size);
    return true;
  };
  if (!reader(begin, append)) fail_to_read(out);
  return parts;
}

void send(Response response, httplib::Response& out) {
  out.status = response.status;
  for (const auto& [name, value] : response.headers) out.set_header(name, value);
  if (response.stream) {
    out.set_chunked_content_provider(
        response.content_type, [stream = std::move(response.stream)](std::size_t, httplib::DataSink& sink) {
          stream([&](std::string_view bytes) { sink.write(bytes.data(), bytes.size()); });
          sink.done();
          return true;
        });
  } else if (!response.content_type.empty()) {
    out.set_content(std::move(response.body), response.content_type);
  }
}

// For what the library refuses by itself, such as a malformed head or an endless chunked body.
void describe_error(const httplib::Request& /*in*/, httplib::Response& out) {
  if (!out.body.empty()) return;
  out.headers.erase("Content-Type");
  const bool is_large = out.status == httplib::PayloadTooLarge_413;
  out.set_content(fmt::format(R"({{"code":"{}","message":"{}"}})", is_large ? "too_large" : "bad_request",
                              is_large ? body_limit() : httplib::status_message(out.status)),
                  "application/json");
}

}  // namespace

void refuse_large_body() { throw Error(ErrorCode::too_large, body_limit()); }

struct Listener::Parts {
  httplib::Server server;
  Handler handler;
  int port = 0;
  std::jthread acceptor;
};

Listener::Listener(const std::string& host, int port, Handler handler) : parts_(std::make_unique<Parts>()) {
  parts_->handler = std::move(handler);
  httplib::Server& server = parts_->server;
  server.new_task_queue = [] { return new ThreadPerConnection; };
  server.set_payload_max_length(limits::kRequestBytes);
  server.set_tcp_nodelay(true);
  server.set_read_timeout(kSocketTime);
  server.set_write_timeout(kSocketTime);
  server.set_error_handler(describe_error);
  // The library's default lets a second server share the port without a word.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });

  server.set_pre_routing_handler([this](const httplib::Request& in, httplib::Response& out) {
    using Result = httplib::Server::HandlerResponse;
    if (in.method == "POST" && in.path.size() <= kLongestRoute) return Result::Unhandled;
    send(parts_->handler(request_of(in)), out);
    return Result::Handled;
  });
  server.Post(
      ".*", [this](const httplib::Request& in, httplib::Response& out, const httplib::ContentReader& reader) {
        Request request = request_of(in);
        if (in.is_multipart_form_data()) {
          request.read_form = [&] { return read_form(reader, out); };
          request.read_body = []() -> std::string {
            fail(ErrorCode::bad_argument, "send JSON here, not a form");
          };
        } else {
          request.read_body = [&] { return read_body(reader, out); };
        }
        send(parts_->handler(std::move(request)), out);
      });

  errno = 0;
  parts_->port = port == 0 ? server.bind_to_any_port(host) : server.bind_to_port(host, port) ? port : -1;
  if (parts_->port < 0) {
    fail(ErrorCode::io, "cannot listen on {} port {}: {}; see --host and --port", host, port,
         errno == 0 ? "no such address" : input::system_reason());
  }
  parts_->acceptor = std::jthread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();
}

Listener::~Listener() { parts_->server.stop(); }

int Listener::port() const { return parts_->port; }

}  // namespace bifolio::http
