#include "http/router.h"

#include <algorithm>
#include <memory>

#include "http/listener.h"
#include "model/limits.h"

namespace bifolio::http {
namespace {

// Keeps the context alive for longer than the stream, whose work refers to it.
struct Streaming {
  std::shared_ptr<RequestContext> context;
  std::function<void(const Write&)> stream;

  void operator()(const Write& write) const { stream(write); }
};

}  // namespace

Router::Router(Service& service)
    : service_(service),
      origin_policy_(fmt::format("{},{}:*", service.options.allowed_hosts, bracketed(service.options.host)),
                     service.options.allowed_origins) {
  routes_.push_back(mcp_route());
  for (const auto& group : {tool_routes(), connect_routes(), status_routes()}) routes_.append_range(group);
  const auto describe = [description = tools::indented(openapi(routes_, !service.keys.empty()))](
                            RequestContext&) { return Response{200, "application/json", description}; };
  routes_.push_back({"GET", "/openapi.json", Access::open, "", describe});
  routes_.append_range(page_routes());
}

Response Router::operator()(Request request) const {
  const auto context = std::make_shared<RequestContext>(service_, std::move(request));
  Response response;
  try {
    response = answer(*context);
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    context->detail = fmt::format("fault={}", name_of(error.code()));
    response = context->refusal_for(error);
  }
  response.headers.merge(context->reply_headers);
  add_headers(response, context->request);
  context->status = response.status;
  if (response.stream) {
    response.stream = Streaming{context, std::move(response.stream)};
  }
  return response;
}

std::optional<Response> Router::check_site(const Request& request) const {
  const std::string host = request.header("host").value_or("");
  if (!origin_policy_.allows_host(host)) {
    return error_response(421, "forbidden_host", "Invalid Host header; add the name to MCP_ALLOWED_HOSTS");
  }
  if (const auto origin = request.header("origin"); origin && !origin_policy_.allows_origin(*origin, host)) {
    return error_response(403, "forbidden_origin", "Invalid Origin header; add it to MCP_ALLOWED_ORIGINS");
  }
  return std::nullopt;
}

std::optional<Response> Router::check_key(RequestContext& context) const {
  if (service_.keys.empty()) return std::nullopt;
  context.key = service_.keys.find(context.request.header("authorization").value_or(""));
  if (context.key) return std::nullopt;
  Response response =
      error_response(401, "unauthorized", "send one of BIFOLIO_API_KEYS as \"Authorization: Bearer KEY\"");
  response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

Response Router::answer(RequestContext& context) const {
  const Request& request = context.request;
  const auto route = std::ranges::find(routes_, request.path, &Route::path);
  if (route == routes_.end()) return error_response(404, "not_found", "no such route; see /openapi.json");
  context.route = route->path;
  if (route->access != Access::probe) {
    if (auto refusal = check_site(request)) return *refusal;
  }
  if (request.method == "OPTIONS") return {.status = 204, .headers = {{"Allow", route->method}}};
  if (route->access == Access::keyed) {
    if (auto refusal = check_key(context)) return *refusal;
  }
  if ((request.method == "HEAD" ? "GET" : request.method) != route->method) {
    Response response = error_response(405, "method_not_allowed", "use " + route->method);
    response.headers["Allow"] = route->method;
    return response;
  }
  if (request.length > limits::kRequestBytes) refuse_large_body();
  return route->handle(context);
}

void Router::add_headers(Response& response, const Request& request) const {
  response.headers["Cache-Control"] = "no-store";
  response.headers["X-Content-Type-Options"] = "nosniff";
  // A document returned as HTML gets no power over this origin.
  response.headers.try_emplace("Content-Security-Policy", "sandbox; default-src 'none'");
  const auto origin = request.header("origin");
  if (!origin || !origin_policy_.shares_with(*origin)) return;
  response.headers["Access-Control-Allow-Origin"] = *origin;
  response.headers["Access-Control-Allow-Headers"] = "Authorization, *";
  response.headers["Access-Control-Expose-Headers"] = "*";
}

}  // namespace bifolio::http
