// The web page, whose files in web/ are compiled in.
#include "http/routes.h"

namespace bifolio::http {
namespace {

constexpr const char* kHtml =
#include "index.html.inc"
    ;
constexpr const char* kStyle =
#include "page.css.inc"
    ;
constexpr const char* kScript =
#include "page.js.inc"
    ;

// The page loads nothing from elsewhere, and no document text can become markup or code in it.
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src blob: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

Route asset(std::string path, std::string_view type, const char* content) {
  return {"GET", std::move(path), Access::open, "", [=](RequestContext&) {
            return Response{
                200, fmt::format("{}; charset=utf-8", type), content, {{"Content-Security-Policy", kPolicy}}};
          }};
}

}  // namespace

std::vector<Route> page_routes() {
  return {asset("/", "text/html", kHtml), asset("/page.css", "text/css", kStyle),
          asset("/page.js", "text/javascript", kScript)};
}

}  // namespace bifolio::http
