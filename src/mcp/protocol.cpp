#include "mcp/protocol.h"

#include <algorithm>
#include <array>

#include "input/base64.h"
#include "model/unicode.h"
#include "model/version.h"

namespace bifolio::mcp {
namespace {

constexpr std::string_view kModernVersion = "2026-07-28";
constexpr std::string_view kBatchVersion = "2025-03-26";
constexpr std::array<std::string_view, 4> kLegacyVersions = {"2024-11-05", kBatchVersion, "2025-06-18",
                                                             "2025-11-25"};

constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view kServerKey = "io.modelcontextprotocol/serverInfo";
constexpr std::string_view kSubscriptionKey = "io.modelcontextprotocol/subscriptionId";

// The tools change only when the server is restarted with other options.
constexpr int kListLifetimeMs = 300'000;

enum Code {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kUnknownMethod = -32601,
  kInvalidParams = -32602,
  kHeaderMismatch = -32020,
  kUnsupportedVersion = -32022,
};

struct Refusal {
  Code code;
  std::string message;
  int status = 400;
  Json data;
};

struct Request {
  Json id;
  std::string method;
  Json params;
  bool modern = false;
};

// Null where there is no such member, or no object.
const Json& member(const Json& object, std::string_view key) {
  static const Json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

bool is_id(const Json& value) { return value.is_string() || value.is_number_integer(); }

Json server_info() { return {{"name", "bifolio"}, {"version", version()}}; }

Json capabilities() { return {{"tools", Json::object()}}; }

Json success(const Json& id, Json result, bool modern) {
  if (modern) {
    result["resultType"] = "complete";
    result["_meta"][kServerKey] = server_info();
  }
  Json response = {{"jsonrpc", "2.0"}, {"id", id}};
  response["result"] = std::move(result);
  return response;
}

Json failure(const Json& id, const Refusal& refusal) {
  Json error = {{"code", refusal.code}, {"message", refusal.message}};
  if (!refusal.data.is_null()) error["data"] = refusal.data;
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", std::move(error)}};
}

void refuse(Exchange& exchange, const Json& id, const Refusal& refusal) {
  exchange.responses.push_back(failure(id, refusal));
  if (!exchange.is_batch) exchange.status = refusal.status;
}

Refusal unsupported(const std::string& requested, Json supported) {
  return {kUnsupportedVersion,
          "Unsupported protocol version",
          400,
          {{"supported", std::move(supported)}, {"requested", requested}}};
}

// A name that cannot travel in a header as it is comes as =?base64?...?=.
std::optional<std::string> decoded(const std::optional<std::string>& header) {
  constexpr std::string_view kOpen = "=?base64?", kClose = "?=";
  if (!header || !header->starts_with(kOpen)) return header;
  const std::string_view rest = std::string_view(*header).substr(kOpen.size());
  return rest.ends_with(kClose) ? input::from_base64(rest.substr(0, rest.size() - kClose.size())) : header;
}

std::optional<std::string_view> mismatched_header(const Request& request, const std::string& version,
                                                  const Headers& headers) {
  if (headers.version != version) return "MCP-Protocol-Version";
  if (headers.method != request.method) return "Mcp-Method";
  const Json& name = member(request.params, "name");
  if (request.method == "tools/call" && name.is_string() && decoded(headers.name) != text_of(name)) {
    return "Mcp-Name";
  }
  return std::nullopt;
}

std::optional<Refusal> check_modern(const Request& request, const std::optional<Headers>& headers) {
  const Json& meta = member(request.params, "_meta");
  const auto missing = [](std::string_view key) {
    return Refusal{kInvalidParams, fmt::format("params._meta needs {}", key)};
  };
  if (!member(meta, kVersionKey).is_string()) return missing(kVersionKey);
  const std::string version = text_of(member(meta, kVersionKey));
  if (const auto header = headers ? mismatched_header(request, version, *headers) : std::nullopt) {
    return Refusal{kHeaderMismatch,
                   fmt::format("The {} header is missing or differs from the body", *header)};
  }
  if (version != kModernVersion) return unsupported(version, Json::array({kModernVersion}));
  if (!member(meta, kCapabilitiesKey).is_object()) return missing(kCapabilitiesKey);
  return std::nullopt;
}

std::optional<Refusal> check_legacy(const Request& request, const std::optional<Headers>& headers) {
  if (!headers || !headers->version || request.method == "initialize") return std::nullopt;
  if (std::ranges::contains(kLegacyVersions, *headers->version)) return std::nullopt;
  Json supported = kLegacyVersions;
  supported.push_back(kModernVersion);
  return unsupported(*headers->version, std::move(supported));
}

Json initialize_result(const Json& params) {
  const std::string asked = text_of(member(params, "protocolVersion"));
  return {{"protocolVersion", std::ranges::contains(kLegacyVersions, asked) ? asked : kLegacyVersions.back()},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()}};
}

Json cacheable(Json result) {
  result["ttlMs"] = kListLifetimeMs;
  result["cacheScope"] = "public";
  return result;
}

Json list_result(std::span<const tools::Tool> tools) {
  Json entries = Json::array();
  for (const tools::Tool& tool : tools) {
    Json entry = {{"name", tool.name},
                  {"description", tool.description},
                  {"inputSchema", tools::schema_of(tool.parameters)},
                  {"annotations", {{"readOnlyHint", true}}}};
    if (!tool.output_schema.is_null()) entry["outputSchema"] = tool.output_schema;
    entries.push_back(std::move(entry));
  }
  return {{"tools", std::move(entries)}};
}

// There is never anything to announce, so a subscription ends as soon as it has begun.
void subscribe(Exchange& exchange, const Json& id) {
  const Json meta = {{kSubscriptionKey, id}};
  exchange.notifications.push_back({{"jsonrpc", "2.0"},
                                    {"method", "notifications/subscriptions/acknowledged"},
                                    {"params", {{"notifications", Json::object()}, {"_meta", meta}}}});
  exchange.responses.push_back(success(id, {{"_meta", meta}}, true));
}

std::optional<Refusal> take_call(Exchange& exchange, Request& request, std::span<const tools::Tool> tools) {
  const std::string name = text_of(member(request.params, "name"));
  const auto tool = std::ranges::find(tools, name, &tools::Tool::name);
  if (tool == tools.end()) return Refusal{kInvalidParams, fmt::format("Unknown tool: {}", name), 200};
  Json arguments = std::move(request.params["arguments"]);
  if (!arguments.is_null() && !arguments.is_object()) {
    return Refusal{kInvalidParams, "params.arguments must be an object", 200};
  }
  const Json& token = member(member(request.params, "_meta"), "progressToken");
  exchange.calls.push_back(
      {request.id, &*tool, std::move(arguments), is_id(token) ? token : Json(), request.modern});
  return std::nullopt;
}

std::optional<Refusal> dispatch(Exchange& exchange, Request& request, std::span<const tools::Tool> tools) {
  const auto answer = [&](Json result) {
    exchange.responses.push_back(success(request.id, std::move(result), request.modern));
  };
  if (request.method == "tools/call") {
    if (auto refusal = take_call(exchange, request, tools)) return refusal;
  } else if (request.method == "tools/list") {
    if (!text_of(member(request.params, "cursor")).empty()) return Refusal{kInvalidParams, "Bad cursor", 200};
    answer(request.modern ? cacheable(list_result(tools)) : list_result(tools));
  } else if (request.method == "initialize" && !request.modern) {
    exchange.is_handshake = true;
    answer(initialize_result(request.params));
  } else if (request.method == "ping" && !request.modern) {
    answer(Json::object());
  } else if (request.method == "server/discover" && request.modern) {
    answer(
        cacheable({{"supportedVersions", Json::array({kModernVersion})}, {"capabilities", capabilities()}}));
  } else if (request.method == "subscriptions/listen" && request.modern) {
    subscribe(exchange, request.id);
  } else {
    return Refusal{kUnknownMethod, "Method not found", request.modern ? 404 : 200};
  }
  exchange.method = request.method;
  return std::nullopt;
}

void take(Exchange& exchange, Json& message, std::span<const tools::Tool> tools,
          const std::optional<Headers>& headers) {
  const Json id = is_id(member(message, "id")) ? member(message, "id") : Json();
  const Json& method = member(message, "method");
  if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
  if (member(message, "jsonrpc") != "2.0" || !method.is_string() ||
      (message.contains("id") && id.is_null())) {
    return refuse(exchange, id, {kInvalidRequest, "Not a JSON-RPC 2.0 request"});
  }

  Request request{id, text_of(method)};
  request.params = std::move(message["params"]);
  if (id.is_null()) {
    if (request.method == "notifications/cancelled") {
      exchange.cancelled_ids.push_back(member(request.params, "requestId"));
    }
    return;
  }

  request.modern = member(request.params, "_meta").contains(kVersionKey) ||
                   (headers && headers->version == kModernVersion);
  std::optional<Refusal> refusal;
  if (!request.params.is_null() && !request.params.is_object()) {
    refusal = Refusal{kInvalidParams, "params must be an object"};
  } else if (request.modern && exchange.is_batch) {
    refusal = Refusal{kInvalidRequest, "This protocol version has no batches"};
  } else {
    refusal = request.modern ? check_modern(request, headers) : check_legacy(request, headers);
  }
  if (!refusal) refusal = dispatch(exchange, request, tools);
  if (refusal) refuse(exchange, id, *refusal);
}

Json text_block(std::string text) {
  Json block = {{"type", "text"}};
  block["text"] = std::move(text);
  return block;
}

}  // namespace

Exchange interpret(std::string_view text, std::span<const tools::Tool> tools,
                   const std::optional<Headers>& headers) {
  Exchange exchange;
  std::optional<Json> message = tools::parse_json(text);
  if (!message) {
    refuse(exchange, nullptr, {kParseError, "Parse error"});
  } else if (!message->is_array() || message->empty()) {
    take(exchange, *message, tools, headers);
  } else if (headers && headers->version && headers->version != kBatchVersion) {
    refuse(exchange, nullptr, {kInvalidRequest, "This protocol version has no batches"});
  } else {
    exchange.is_batch = true;
    for (Json& each : *message) take(exchange, each, tools, headers);
  }
  return exchange;
}

Json response_to(const Call& call, tools::Reply reply) {
  Json content = Json::array();
  if (!reply.text.empty() || !reply.image) content.push_back(text_block(std::move(reply.text)));
  if (!reply.remark.empty()) content.push_back(text_block(std::move(reply.remark)));
  if (reply.image) {
    content.push_back({{"type", "image"},
                       {"mimeType", reply.image->mime_type},
                       {"data", input::to_base64(reply.image->bytes)}});
  }
  Json result = tools::roomy_object();
  result["content"] = std::move(content);
  // Some clients check structured content against the schema even on a failure.
  if (reply.structured && !reply.is_error) result["structuredContent"] = std::move(*reply.structured);
  result["isError"] = reply.is_error;
  return success(call.id, std::move(result), call.modern);
}

Json invalid_request(std::string_view reason) {
  return failure(nullptr, {kInvalidRequest, std::string(reason)});
}

}  // namespace bifolio::mcp
