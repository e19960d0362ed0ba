#include "tools/nextpdf/remote.h"

#include <chrono>
#include <limits>

#include "input/base64.h"
#include "input/http_client.h"
#include "model/unicode.h"
#include "tools/nextpdf/conform.h"

namespace bifolio::tools::nextpdf {
namespace {

constexpr std::chrono::seconds kAnswerTime{60}, kHealthTime{10};
constexpr std::size_t kQuotedBytes = 500;  // Of an error that is not JSON, such as a proxy's page.

input::HttpRequest request_to(const Remote& remote, std::string_view path, const std::stop_token& stop) {
  if (remote.base_url.empty()) fail(ErrorCode::unavailable, "set NEXTPDF_BASE_URL or give --base-url");
  if (remote.api_key.empty()) fail(ErrorCode::unavailable, "set NEXTPDF_API_KEY or give --api-key");
  return {.url = remote.base_url.substr(0, remote.base_url.find_last_not_of('/') + 1) + std::string(path),
          .headers = {"Accept: application/json", "Content-Type: application/json"},
          .bearer_token = remote.api_key,
          .timeout = kAnswerTime,
          .stop = stop};
}

// Connect has no `max_pages`. A tree is asked for up to that page; blocks and tables are cut afterwards,
// since nothing else would show whether there are more.
Json wire_form(const Endpoint& endpoint, const Json& request) {
  Json wire = roomy_object();
  for (const Parameter& parameter : endpoint.parameters) {
    const Json value = request.value(parameter.name, Json());
    if (value.is_null() || value == false) continue;
    constexpr std::string_view kRange = "page_range_";
    if (endpoint.operation == Operation::tables && parameter.name.starts_with(kRange)) {
      wire["page_range"][parameter.name.substr(kRange.size())] = value;
    } else {
      wire[parameter.name] = value;
    }
  }
  if (endpoint.operation == Operation::document && request.contains("max_pages")) {
    wire["page_range_start"] = pages_admitted(request).first;
    wire["page_range_end"] = pages_admitted(request).last;
  }
  return wire;
}

void keep_admitted_pages(Operation operation, Json& body, const Json& request) {
  const PageIndexes pages = pages_admitted(request);
  bool is_cut = false;
  const auto is_outside = [&](const Json& item) {
    const int page = (item.contains("citation") ? item["citation"] : item)["page_index"];
    is_cut |= page > pages.last;
    return page < pages.first || page > pages.last;
  };
  if (operation == Operation::text) std::erase_if(body["blocks"].get_ref<Json::array_t&>(), is_outside);
  if (operation == Operation::tables) {
    std::erase_if(body["tables"].get_ref<Json::array_t&>(), is_outside);
    body["table_count"] = body["tables"].size();
  }
  if (operation == Operation::document) is_cut = body["pageCount"] > pages.last + 1;
  if (is_cut && pages.last < pages_asked(request).last) state_page_cap(body, request);
}

Answer failure_of(const input::HttpResponse& response) {
  const Json body = parse_json(response.body).value_or(Json());
  const auto first_text = [&](std::string_view key, std::string_view other, std::string fallback) {
    for (const std::string_view name : {key, other}) {
      if (body.contains(name) && body[name].is_string()) return body[name].get<std::string>();
    }
    return fallback;
  };
  const std::string raw = valid_utf8(trimmed(response.body).substr(0, kQuotedBytes));
  Answer answer =
      refusal(response.status, first_text("code", "error_code", ""),
              first_text("message", "detail", raw.empty() ? fmt::format("HTTP {}", response.status) : raw));
  if (const auto header = response.headers.find("retry-after"); header != response.headers.end()) {
    const Json seconds = parse_json(header->second).value_or(Json());
    if (seconds.is_number_integer()) answer.body["retry_after"] = seconds;
  }
  return answer;
}

}  // namespace

Answer answer_remotely(const Remote& remote, const Endpoint& endpoint, std::span<const input::Source> files,
                       const Json& request, const std::stop_token& stop) {
  input::HttpRequest post = request_to(remote, endpoint.path, stop);
  Json wire = wire_form(endpoint, request);
  for (std::size_t i = 0; i < files.size(); ++i)
    wire[endpoint.files[i]] = input::to_base64(files[i].file->read());
  post.body = compact(wire);

  const input::HttpResponse response = input::send(post);
  if (response.status >= 400) return failure_of(response);
  const std::optional<Json> body = parse_json(response.body, std::numeric_limits<std::size_t>::max());
  if (!body) fail(ErrorCode::network, "invalid response from the server: it is not JSON");
  Answer answer{.body = conform(endpoint.operation, *body)};
  keep_admitted_pages(endpoint.operation, answer.body, request);
  return answer;
}

void check_remote(const Remote& remote, const std::stop_token& stop) {
  input::HttpRequest get = request_to(remote, "/api/v1/capabilities", stop);
  get.timeout = kHealthTime;
  if (const input::HttpResponse response = input::send(get); response.status >= 400) {
    fail(ErrorCode::network, "the server answered {}: {}", response.status,
         failure_of(response).body["message"].get<std::string>());
  }
}

}  // namespace bifolio::tools::nextpdf
