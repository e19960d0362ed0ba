#include "input/http_client.h"

#include <array>
#include <exception>
#include <filesystem>
#include <memory>

#include <curl/curl.h>
#include <fcntl.h>
#include <netdb.h>

#include "input/file.h"
#include "input/url.h"
#include "model/error.h"
#include "model/unicode.h"
#include "model/version.h"

namespace bifolio::input {
namespace {

constexpr long kConnectSeconds = 15;
constexpr long kSilenceSeconds = 120;

struct Transfer {
  const HttpRequest& request;
  CURL* handle;
  HttpResponse response;
  std::size_t received = 0;
  std::exception_ptr failure;

  // libcurl is C, so an exception waits here until it has returned.
  bool attempt(const std::function<void()>& step) {
    try {
      step();
    } catch (...) {
      failure = std::current_exception();
    }
    return !failure;
  }

  std::string host() const {
    char* url = nullptr;
    curl_easy_getinfo(handle, CURLINFO_EFFECTIVE_URL, &url);
    return parse_url(url).host;
  }

  [[noreturn]] void refuse_size() const {
    fail(ErrorCode::too_large, "{} sends more than the limit of {} bytes", host(), request.max_bytes);
  }
};

std::size_t on_header(char* data, std::size_t, std::size_t size, Transfer* transfer) {
  const std::string_view line(data, size);
  HttpResponse& response = transfer->response;
  if (line.starts_with("HTTP/")) {
    long status = 0;
    curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
    response = {.status = static_cast<int>(status)};
  } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    response.headers[lower_case(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
  }
  return size;
}

std::size_t on_body(char* data, std::size_t, std::size_t size, Transfer* transfer) {
  const bool taken = transfer->attempt([&] {
    transfer->received += size;
    if (transfer->received > transfer->request.max_bytes) transfer->refuse_size();
    if (transfer->request.receive && transfer->response.status / 100 == 2)
      transfer->request.receive(transfer->response, {data, size});
    else
      transfer->response.body.append(data, size);
  });
  return taken ? size : CURL_WRITEFUNC_ERROR;
}

curl_socket_t on_connect(Transfer* transfer, curlsocktype, curl_sockaddr* peer) {
  const bool allowed = !transfer->request.check_address || transfer->attempt([&] {
    std::array<char, NI_MAXHOST> address{};
    getnameinfo(&peer->addr, peer->addrlen, address.data(), address.size(), nullptr, 0, NI_NUMERICHOST);
    transfer->request.check_address(transfer->host(), address.data());
  });
  if (!allowed) return CURL_SOCKET_BAD;
  const curl_socket_t descriptor = socket(peer->family, peer->socktype, peer->protocol);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return descriptor;
}

int on_progress(Transfer* transfer, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return transfer->request.stop.stop_requested();
}

// libcurl's own default is a path inside the environment that it was built in.
std::string trusted_certificates() {
  for (const std::string& path :
       {environment("SSL_CERT_FILE"), std::string("/etc/ssl/certs/ca-certificates.crt"),
        std::string("/etc/pki/tls/certs/ca-bundle.crt"), std::string("/etc/ssl/cert.pem")})
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) return path;
  return {};
}

void configure(CURL* curl, Transfer& transfer) {
  const HttpRequest& request = transfer.request;
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, long{limits::kRedirects});
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, fmt::format("bifolio/{}", version()).c_str());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kSilenceSeconds);
  curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(request.max_bytes));
  if (const std::string certificates = trusted_certificates(); !certificates.empty())
    curl_easy_setopt(curl, CURLOPT_CAINFO, certificates.c_str());
  // Through a proxy, the address that is checked would not be the one that answers.
  if (request.check_address) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  if (!request.bearer_token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.bearer_token.c_str());
  }
  if (request.body) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->data());
  }
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, on_connect);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  for (const CURLoption data :
       {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_OPENSOCKETDATA, CURLOPT_XFERINFODATA})
    curl_easy_setopt(curl, data, &transfer);
}

}  // namespace

HttpResponse send(const HttpRequest& request) {
  parse_url(request.url);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  Transfer transfer{request, curl.get()};
  configure(curl.get(), transfer);

  std::string url;  // People paste addresses with spaces in them, which libcurl refuses.
  for (const char c : request.url) url += c == ' ' ? "%20" : std::string(1, c);
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
  for (const std::string& header : request.headers)
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, headers.get());

  const CURLcode code = curl_easy_perform(curl.get());
  if (transfer.failure) std::rethrow_exception(transfer.failure);
  if (code == CURLE_OK) return std::move(transfer.response);
  if (code == CURLE_ABORTED_BY_CALLBACK) fail(ErrorCode::cancelled, "cancelled");
  if (code == CURLE_FILESIZE_EXCEEDED) transfer.refuse_size();
  const std::string host = parse_url(request.url).host;
  if (code == CURLE_TOO_MANY_REDIRECTS)
    fail(ErrorCode::network, "the request to {} passed the limit of {} redirects", host, limits::kRedirects);
  if (code == CURLE_OPERATION_TIMEDOUT) {
    double seconds = 0;
    curl_easy_getinfo(curl.get(), CURLINFO_TOTAL_TIME, &seconds);
    fail(ErrorCode::timeout, "the request to {} ran into its time limit after {:.0f} s", host, seconds);
  }
  fail(ErrorCode::network, "the request to {} failed: {}", host, curl_easy_strerror(code));
}

}  // namespace bifolio::input
