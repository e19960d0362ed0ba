// What the server says about itself.
#include "http/routes.h"
#include "model/version.h"
#include "tools/nextpdf/connect.h"

namespace bifolio::http {
namespace {

using tools::Json;

Response health(const Service& service, bool is_up) {
  const std::chrono::duration<double> uptime = Clock::now() - service.started;
  return json_response({{"status", is_up ? "ok" : "draining"},
                        {"version", version()},
                        {"uptime_seconds", tools::rounded(uptime.count(), 3)}},
                       is_up ? 200 : 503);
}

Response capabilities(RequestContext& context) {
  Json list = Json::array();
  const auto add = [&](std::string_view name, bool enabled) {
    list.push_back({{"name", name}, {"tier", "core"}, {"enabled", enabled}});
  };
  for (const auto& endpoint : tools::nextpdf::endpoints()) add(endpoint.path.substr(sizeof "/v1"), true);
  add("heuristics", context.service.options.heuristics);
  return json_response({{"server_version", version()}, {"capabilities", std::move(list)}});
}

Response metrics(RequestContext& context) {
  return {200, "text/plain; version=0.0.4; charset=utf-8",
          context.service.metrics.text(context.service.in_progress)};
}

}  // namespace

std::vector<Route> status_routes() {
  return {
      {"GET", "/healthz", Access::probe, "Whether the server is alive",
       [](RequestContext& context) { return health(context.service, true); }},
      {"GET", "/readyz", Access::probe, "Whether the server takes work",
       [](RequestContext& context) { return health(context.service, !context.service.draining); }},
      {"GET", "/api/v1/capabilities", Access::keyed, "The Connect operations on offer", capabilities},
      {"GET",
       "/metrics",
       Access::keyed,
       "Counts and durations, for Prometheus",
       metrics,
       {},
       {},
       {"text/plain"}},
  };
}

}  // namespace bifolio::http
