// Finds a request's route, and makes the checks that all routes share.
#pragma once

#include <optional>
#include <vector>

#include "http/routes.h"
#include "http/sites.h"

namespace bifolio::http {

class Router {
 public:
  explicit Router(Service& service);

  Response operator()(Request request) const;

 private:
  Response answer(Visit& visit) const;
  // Each gives the response that refuses the request, or nothing.
  std::optional<Response> check_site(const Request& request) const;
  std::optional<Response> check_key(Visit& visit) const;
  void add_headers(Response& response, const Request& request) const;

  Service& service_;
  Sites sites_;
  std::vector<Route> routes_;
};

}  // namespace bifolio::http
