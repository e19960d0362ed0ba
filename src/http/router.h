// Finds a request's route, and makes the checks that all routes share.
#pragma once

#include <optional>
#include <vector>

#include "http/origin_policy.h"
#include "http/routes.h"

namespace bifolio::http {

class Router {
 public:
  explicit Router(Service& service);

  Response operator()(Request request) const;

 private:
  Response answer(RequestContext& context) const;
  // Each gives the response that refuses the request, or nothing.
  std::optional<Response> check_site(const Request& request) const;
  std::optional<Response> check_key(RequestContext& context) const;
  void add_headers(Response& response, const Request& request) const;

  Service& service_;
  OriginPolicy origin_policy_;
  std::vector<Route> routes_;
};

}  // namespace bifolio::http
