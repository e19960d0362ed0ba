#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "http/service.h"

namespace bifolio::http {

enum class Access {
  probe,  // Orchestrators call it by address, so not even Host is checked.
  open,   // Holds nothing private.
  keyed,
};

struct Route {
  std::string method, path;
  Access access = Access::keyed;
  std::string summary;
  std::function<Response(RequestContext&)> handle;  // May fail by throwing.
  tools::Json body_schema;                          // Of a JSON body, for the OpenAPI description.
  std::vector<std::string> uploads;                 // The arguments that may come as files.
  std::vector<std::string> reply_types = {"application/json"};
};

Route mcp_route();
std::vector<Route> connect_routes();
std::vector<Route> tool_routes();
std::vector<Route> status_routes();
std::vector<Route> page_routes();

tools::Json openapi(std::span<const Route> routes, bool has_keys);

}  // namespace bifolio::http
